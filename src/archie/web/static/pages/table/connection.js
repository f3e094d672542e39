// The table's WebSocket. It reconnects by itself, and every update is the whole table.
import { useEffect, useRef, useState } from "../../lib/ui.js";

/** @import { Me, Pong, Refusal, TableState, Update, You } from "server" */

/**
 * @typedef {{do: string} & Record<string, unknown>} Command
 * @typedef {(command: Command) => void} Send
 * @typedef {{id: string, me: Me, table: TableState, you: You, send: Send}} AtTable
 */

const [REFUSED, DISPLACED] = [1008, 4001];
const LONGEST_WAIT = 3000;
// A network can drop everything without closing, so after a silence ask for a reply, then give up.
const [QUIET_MS, DEAD_MS] = [3000, 7000];
// The first answer waits for the server to compile.
const FIRST_ANSWER_MS = 30000;
const DOUBLE_PRESS_MS = 500;
const PING = '{"do":"ping"}';

/** @param {string} id */
export function useTable(id) {
  const [update, setUpdate] = useState(/** @type {(Update & {received: number}) | null} */ (null));
  const [online, setOnline] = useState(true);
  const [refusal, setRefusal] = useState(/** @type {{text: string, final: boolean} | null} */ (null));
  const [attempt, setAttempt] = useState(0);
  const socket = useRef(/** @type {WebSocket | null} */ (null));
  const lastMove = useRef(/** @type {Command | null} */ (null));
  const lastSent = useRef({ text: "", time: 0, isAnswered: true });

  useEffect(() => {
    let [wait, patience] = [100, FIRST_ANSWER_MS];
    /** @type {number[]} */
    let timers = [];
    /** @param {[() => void, number][]} plans */
    function plan(...plans) {
      timers.forEach(clearTimeout);
      timers = plans.map(([work, delay]) => setTimeout(work, delay));
    }
    function hangUp() {
      plan();
      if (socket.current) socket.current.onclose = socket.current.onmessage = null;
      socket.current?.close();
    }
    function giveUp() {
      setOnline(false);
      connect();
    }
    function connect() {
      hangUp();
      plan([giveUp, patience]);
      const opened = new WebSocket(`${location.origin.replace("http", "ws")}/api/tables/${id}/live`);
      let isFirst = true;
      socket.current = opened;
      opened.onmessage = ({ data }) => {
        /** @type {Update | Refusal | Pong} */
        const message = JSON.parse(data);
        plan([() => opened.send(PING), QUIET_MS], [giveUp, DEAD_MS]);
        if ("pong" in message || isFirst) lastSent.current.isAnswered = true;
        if ("error" in message) {
          lastMove.current = null;
          setRefusal({ text: message.error, final: false });
        }
        if (!("table" in message)) return;
        // A move that the old connection swallowed is sent again. It can count only once.
        if (isFirst && lastMove.current?.decision === message.table.decision) {
          opened.send(JSON.stringify(lastMove.current));
        }
        [wait, patience, isFirst] = [100, DEAD_MS, false];
        setOnline(true);
        setRefusal((last) => (last?.final ? null : last));
        setUpdate({ ...message, received: performance.now() });
      };
      opened.onclose = ({ code, reason }) => {
        setOnline(false);
        if (code !== REFUSED && code !== DISPLACED) return plan([connect, (wait = Math.min(2 * wait, LONGEST_WAIT))]);
        plan();
        setRefusal({ text: reason, final: true });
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
  }, [id, attempt]);

  useEffect(() => {
    lastMove.current = null;
    setUpdate(null);
  }, [id]);

  useEffect(() => {
    if (!refusal || refusal.final) return;
    const timer = setTimeout(() => setRefusal(null), 5000);
    return () => clearTimeout(timer);
  }, [refusal]);

  /** @type {Send} */
  function send(command) {
    if (command.do === "act") lastMove.current = command;
    if (socket.current?.readyState === WebSocket.OPEN) {
      // A second press, before the table has answered the first, is not a second command.
      const [text, time, last] = [JSON.stringify(command), performance.now(), lastSent.current];
      if (text === last.text && (!last.isAnswered || time < last.time + DOUBLE_PRESS_MS)) return;
      lastSent.current = { text, time, isAnswered: false };
      setRefusal(null);
      socket.current.send(text);
      socket.current.send(PING);
    } else {
      const text = command.do === "act" ? "your move will be sent once reconnected" : "not connected yet";
      setRefusal({ text, final: false });
    }
  }
  return { update, online, refusal, send, retry: () => setAttempt(attempt + 1) };
}
