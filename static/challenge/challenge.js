// The screen of races and challenges, which this page cannot show yet.
import { showNotice } from "../panels/notice.js";

const refuse = () => showNotice("This page cannot show challenges yet.");

/** @type {(lobby: import("../lobby.js").Lobby) => void} */
export const setUpChallenge = () => {};
/** @type {(id: string) => void} */
export const openChallenge = refuse;
export const raceFriend = refuse;
export const organise = refuse;
