// Stored hands: the list at /hands, the replayer at /hands/7, and the entry form at /hands/new.
import { h } from "../lib/ui.js";
import { Entry } from "./hands/entry.js";
import { HandList } from "./hands/list.js";
import { Replayer } from "./hands/replayer.js";

/** @param {import("../lib/router.js").PageProps} props */
export default function Hands({ path, query, me }) {
  if (!path.length) return h(HandList, { page: Number(query.get("page")) || 1, host: me.host });
  if (path[0] === "new") return h(Entry, {});
  return h(Replayer, { key: path[0], id: path[0], step: Number(query.get("step")) || 0, host: me.host });
}
