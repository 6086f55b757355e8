// The caller's end of a call: what is being typed or recorded, and sending it.

import { heardTurns } from "../conversation/call.mjs";
import { record, speak } from "../conversation/voice.mjs";
import { InputError } from "../dialog/errors.mjs";
import { parseCnet } from "../dialog/notation.mjs";

const TYPED = "typed in a call";
const MOST_SECONDS = 55;

export class Line {
  /** The share of words that a typed turn is to be heard wrongly in. */
  noise = 0;
  isAloud = false;
  /** While the text is on its way to Python, it has left the field, but is still kept. */
  isSent = false;

  constructor(live) {
    this.live = live;
  }

  get text() {
    return this.isSent ? "" : (this.live.editor.drafts.get(TYPED)?.text ?? "");
  }

  type(text) {
    this.isSent = false;
    this.live.editor.drafts.set(TYPED, { text });
  }

  /** In a talk, a letter typed anywhere else would be one of its keys. */
  focus() {
    this.live.root.querySelector(".said").focus();
  }

  refuse(reason) {
    this.live.editor.refused.set("", { reason });
    this.live.draw();
  }

  /** Python takes the turn where it is to be made noisy, or the browser cannot run the model. */
  send() {
    const { desk, editor, call, actions } = this.live;
    editor.refused.delete("");
    this.focus();
    try {
      const steps = parseCnet(this.text);
      if (!steps.length) throw new InputError("type what you want first");
      if (this.noise || !desk.tracker) actions.say(this.text, this.noise);
      else
        editor.apply((dialog) => call.withSaid(dialog, steps), {
          after: () => desk.openTurn(desk.dialog.turns.length - 1),
        });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return this.refuse(error.message);
    }
    if (editor.refused.has("")) return;
    const isLocal = desk.tracker && !this.noise;
    if (isLocal) this.type("");
    else this.isSent = true;
    this.live.draw();
    if (isLocal && call.replyAfter(heardTurns(desk.dialog)).acts[0].name === "welcomemsg") actions.newCall();
  }

  async listen() {
    this.focus();
    if (this.recording) return this.recording.stop?.();
    this.recording = {};
    try {
      this.recording = await record(MOST_SECONDS);
      this.live.draw();
      this.live.actions.hear(await this.recording.sound);
    } catch (error) {
      const isEmpty = error.name === "EncodingError";
      this.refuse(
        isEmpty
          ? "nothing was recorded"
          : "there is no microphone, or this page may not use it; type instead",
      );
    }
    this.recording = null;
    this.live.draw();
  }

  /** Each of the system's lines once, as it appears. */
  announce(count, text) {
    if (this.isAloud && this.announced !== `${count} ${text}`) speak(text);
    this.announced = `${count} ${text}`;
  }
}
