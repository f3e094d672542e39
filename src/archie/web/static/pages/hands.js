// Stored hands: the list at /hands, the replayer at /hands/7, and the entry form at /hands/new or /hands/7/edit.
import { h } from "../lib/ui.js";
import { Correction, NewHand } from "./hands/entry.js";
import { HandList } from "./hands/list.js";
import { Replayer } from "./hands/replayer.js";

/** @param {import("../lib/router.js").PageProps} props */
export default function Hands({ path: [id, task], query, me }) {
  if (!id) return h(HandList, { query, member: me.member });
  if (id === "new") return h(NewHand, {});
  if (task === "edit") return h(Correction, { key: id, id });
  return h(Replayer, { key: id, id, step: Number(query.get("step")) || 0, member: me.member });
}
