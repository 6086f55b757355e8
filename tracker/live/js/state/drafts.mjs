// One view's text that is in no dialog: refused, half typed or yet to be sent. Its store has to have been read.

import { TYPED } from "./store.mjs";

/** By its field's key, `text` and maybe more. Where two tabs typed in one field, the later comes back first. */
export class Drafts extends Map {
  constructor(store, view) {
    super();
    Object.assign(this, { store, kind: TYPED + view });
    for (const [key, kept] of store.typed.filter(([key]) => key.startsWith(`${this.kind}:`))) {
      try {
        const [field, draft] = JSON.parse(kept);
        super.set(field, { ...draft, text: draft.text.toString() });
        store.slots.set(this.kind + field, key);
      } catch {
        // A damaged one stays stored.
      }
    }
  }

  /** One with no text is no longer kept. */
  set(field, draft) {
    const kept = draft.text && JSON.stringify([field, draft]);
    this.store.write(this.store.replacing(this.kind + field, this.kind, kept));
    return super.set(field, draft);
  }
}
