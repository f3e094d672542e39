// The time that is left: for a move, and in a tournament's level.
import { chips, html, useEffect, useState } from "../../lib/ui.js";

/** @import { Countdown, TournamentState } from "server" */

const WARNING_SECONDS = 10;

/** The seconds until `deadline`, a time as `performance.now()` gives it. @param {number} deadline */
function useSecondsLeft(deadline) {
  const [, setNow] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setNow(performance.now()), 250);
    return () => clearInterval(timer);
  }, []);
  return Math.max(deadline - performance.now(), 0) / 1000;
}

/** @param {{deadline: number, countdown: Countdown, isMine: boolean}} props */
export function Clock({ deadline, countdown: { seconds, banking, bank }, isMine }) {
  const left = useSecondsLeft(deadline);
  const isShort = banking || left + bank < WARNING_SECONDS;
  return html`<i class=${isShort ? "clock short" : "clock"} style=${{ scale: `${left / seconds} 1` }} />
    <span class="seconds" role="timer" aria-label=${isMine ? "Your seconds left" : "Seconds left"}>${Math.ceil(left)}s</span>`;
}

/**
 * Says what the clock is about to do for me. Cards that I have `picked` are drawn just in time.
 * @param {{deadline: number, countdown: Countdown, picked: number, draw: () => void, sound: () => void}} props
 */
export function Warning({ deadline, countdown: { banking, bank, then }, picked, draw, sound }) {
  const left = useSecondsLeft(deadline) + bank;
  const [isUrgent, isLast] = [left < WARNING_SECONDS, left < 1.5];
  useEffect(() => void (isUrgent && sound()), [isUrgent]);
  useEffect(() => void (isLast && picked && draw()), [isLast, picked > 0]);
  if (!banking && !isUrgent) return null;
  return html`<p class="warning" role="alert">
    ${banking && "You are on your time bank. "}<span aria-hidden="true">In ${Math.ceil(left)} s </span>
    <span class="sr-only">Soon </span>you will ${picked ? `draw ${picked}` : then}.
  </p>`;
}

/** @param {{event: TournamentState, received: number, ended: boolean}} props */
export function Level({ event, received, ended }) {
  const ticking = useSecondsLeft(received + 1000 * event.seconds_left);
  const left = Math.ceil(event.running ? ticking : event.seconds_left);
  const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  const prizes = event.prizes.map((prize) => chips(prize, 2)).join(" / ");
  return html`<p class="level" role="timer" aria-label="Tournament">
    ${!ended && html`<span><b>Level ${event.level}</b> · <b>${time}</b> until ${event.next_stakes}</span>`}
    <small>${prizes && `Prizes ${prizes}`}${event.takes_rebuys && ` · Rebuys through level ${event.rebuy_levels}`}</small>
  </p>`;
}
