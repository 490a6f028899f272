// The line that offers a newcomer the guided first game. It is part of the first screen.
import { byId } from "../shared/dom.js";
import { load, save } from "../shared/storage.js";

const offer = byId("offer");

export function withdrawOffer() {
  offer.hidden = true;
  save("offer", { answered: true });
}

export function offerLesson() {
  offer.hidden = load("offer", { answered: false }).answered;
  byId("offer-dismiss").onclick = withdrawOffer;
}
