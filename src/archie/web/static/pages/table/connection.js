// The table's WebSocket. It reconnects by itself, and every update is the whole table.
import { useEffect, useRef, useState } from "../../lib/ui.js";

/** @import { Own, Scene } from "server" */

/**
 * What archie.room.updates sends.
 * @typedef {{name: string, game: string, stack: number, clock: number | null, practice: boolean,
 *   hand: number, decision: string, playing: boolean, paused: boolean, locked: boolean,
 *   quick: boolean, ending: boolean, ended: boolean, watching: number, notices: string[],
 *   news: [name: string, words: string][], nets: Record<string, number>, scene: Scene}} Table
 * @typedef {{host: boolean, chair: number | null, name?: string, own?: Own | null, out?: boolean,
 *   away?: boolean, rebuying?: boolean, leaving?: boolean, alone?: boolean, may_hurry?: boolean,
 *   last_hand?: [number: number, id: number] | null}} You
 * @typedef {{table: Table, you: You, deadline: number | null}} Update
 * @typedef {(command: {do: string} & Record<string, unknown>) => void} Send
 * @typedef {{id: string, table: Table, you: You, send: Send}} AtTable
 */

const REFUSED = 1008;
const LONGEST_WAIT = 3000;

/** @param {string} id */
export function useTable(id) {
  const [update, setUpdate] = useState(/** @type {Update | null} */ (null));
  const [online, setOnline] = useState(true);
  const [refusal, setRefusal] = useState(/** @type {{text: string, final: boolean} | null} */ (null));
  const socket = useRef(/** @type {WebSocket | null} */ (null));

  useEffect(() => {
    let [wait, timer] = [100, 0];
    function hangUp() {
      clearTimeout(timer);
      if (socket.current) socket.current.onclose = socket.current.onmessage = null;
      socket.current?.close();
    }
    function connect() {
      hangUp();
      socket.current = new WebSocket(`${location.origin.replace("http", "ws")}/api/tables/${id}/live`);
      socket.current.onmessage = ({ data }) => {
        const { error, table, you, seconds_left } = JSON.parse(data);
        if (error) return setRefusal({ text: error, final: false });
        wait = 100;
        setOnline(true);
        setRefusal((last) => (last?.final ? null : last));
        setUpdate({ table, you, deadline: seconds_left === null ? null : performance.now() + 1000 * seconds_left });
      };
      socket.current.onclose = ({ code, reason }) => {
        setOnline(false);
        if (code === REFUSED) setRefusal({ text: reason, final: true });
        else timer = setTimeout(connect, (wait = Math.min(2 * wait, LONGEST_WAIT)));
      };
    }
    // A phone that slept may hold a socket that is dead without knowing it.
    const wake = () => document.hidden || connect();
    connect();
    document.addEventListener("visibilitychange", wake);
    return () => {
      document.removeEventListener("visibilitychange", wake);
      hangUp();
    };
  }, [id]);

  useEffect(() => {
    if (!refusal || refusal.final) return;
    const timer = setTimeout(() => setRefusal(null), 5000);
    return () => clearTimeout(timer);
  }, [refusal]);

  /** @type {Send} */
  function send(command) {
    if (socket.current?.readyState !== WebSocket.OPEN) return setRefusal({ text: "not connected yet", final: false });
    setRefusal(null);
    socket.current.send(JSON.stringify(command));
  }
  return { update, online, refusal, send };
}
