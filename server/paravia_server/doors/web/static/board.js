// This module shows a game's board, and the heading of the page.

/** @import { Board, Panel } from "messages" */

import { $, html, setText } from "./dom.js";
import { fillButton, showParts } from "./parts.js";

const report = html("section", { class: "report", "aria-label": "Report" });
const figures = html("div", { class: "figures" });
export const boardElement = html(
  "section",
  { id: "board", "aria-label": "Board" },
  report,
  figures,
);

/** @param {Board | null} board */
export function showBoard(board) {
  boardElement.hidden = !board;
  report.hidden = !board?.report.length;
  showParts(report, board?.report ?? [], true);
  // A decision comes with figures of its own, and the board's are then a terminal's abbreviations.
  const facts = board && !board.deciding ? [board.facts] : [];
  showParts(figures, board ? [board.picture, ...facts, board.standings] : [], true);
  document.body.dataset.scene = board?.picture.scene?.kind ?? "";
  document.body.classList.toggle("game", Boolean(board));
  document.body.classList.toggle("turn", Boolean(board?.deciding));
}

/** @type {(panel: Panel | null, board: Board | null, summoned: boolean) => void} */
export function showHeading(panel, board, summoned) {
  const title = board?.title ?? panel?.title ?? "Paravia";
  setText($("#title"), title);
  setText($("#notes"), board?.notes.join(" · ") ?? panel?.note ?? "");
  $("#way-out").hidden = !panel?.way_out;
  if (panel?.way_out && $("#way-out").textContent !== panel.way_out.label) {
    fillButton($("#way-out"), panel.way_out);
  }
  const titles = [
    board?.deciding ? "▶ Your turn" : summoned && "▶ You are awaited",
    title,
    title !== "Paravia" && "Paravia",
  ];
  document.title = titles.filter(Boolean).join(" · ");
}
