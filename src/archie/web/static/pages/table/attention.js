// Keeping a player's attention without sound. Each part works only where the browser offers it.
import { useEffect } from "../../lib/ui.js";

export const mayNotify = "Notification" in window && "serviceWorker" in navigator;

/** Keep the screen on. A browser lets go whenever the page is hidden. @param {boolean} wanted */
export function useWakeLock(wanted) {
  useEffect(() => {
    if (!wanted || !navigator.wakeLock) return;
    const take = () => navigator.wakeLock.request().catch(() => null);
    let lock = take();
    const retake = () => document.hidden || (lock = take());
    document.addEventListener("visibilitychange", retake);
    return () => {
      document.removeEventListener("visibilitychange", retake);
      lock.then((held) => held?.release());
    };
  }, [wanted]);
}

/** A buzz, a badge on the app's icon and, if the page is out of sight, a notification. @param {boolean} isTurn @param {string} table */
export function useTurnAlert(isTurn, table) {
  useEffect(() => {
    if (!isTurn) return;
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([90, 60, 90]);
    navigator.setAppBadge?.().catch(() => {});
    const worker = mayNotify && Notification.permission === "granted" ? navigator.serviceWorker.ready : null;
    const notice = { body: table, tag: "turn", data: location.href, icon: "/static/icon-192.png" };
    if (document.hidden) worker?.then((ready) => ready.showNotification("Your turn", notice));
    return () => {
      navigator.clearAppBadge?.().catch(() => {});
      worker?.then((ready) => ready.getNotifications()).then((shown) => shown.forEach((one) => one.close()));
    };
  }, [isTurn]);
}
