// Keeps each command until the server has acknowledged it. One batch travels at a time.

const RESEND_MS = 4000;
const uniqueName = () => Math.random().toString(36).slice(2);

class Outbox {
  client = uniqueName();
  waiting = [];
  numbered = 0;
  sent = 0;

  constructor(deliver) {
    this.deliver = deliver;
  }

  // Of a drag's positions that have not left yet, only the latest matters.
  add(command, origin) {
    const last = this.waiting.at(-1);
    if (command.gesture && last?.command.gesture === command.gesture && last.number > this.sent) {
      last.command = command;
    } else {
      this.waiting.push({ number: ++this.numbered, command, origin });
    }
    // The tab's journal gets it at once, so that no reload and no outage can lose it.
    const detail = { epoch: this.epoch, client: this.client, number: this.numbered, command };
    if (!command.unasked) dispatchEvent(new CustomEvent("command", { detail }));
    if (this.waiting[0].number > this.sent) this.send();
  }

  // Returns the element whose command was refused, if any.
  receive({ epoch, client, done, refused }) {
    const origin = client === this.client && this.waiting.find(({ number }) => number === refused)?.origin;
    if (epoch !== this.epoch) this.waiting = [];
    this.epoch = epoch;
    if (client === this.client) this.waiting = this.waiting.filter(({ number }) => number > done);
    if (!this.waiting.length) this.stop();
    else if (this.waiting[0].number > this.sent) this.send();
    return origin;
  }

  send() {
    this.sent = this.numbered;
    const commands = this.waiting.map(({ number, command }) => [number, command]);
    this.deliver({ epoch: this.epoch, client: this.client, attempt: uniqueName(), commands });
    this.stop();
    this.timer = setTimeout(() => this.send(), RESEND_MS);
  }

  stop() {
    clearTimeout(this.timer);
  }

  holds(origin) {
    return this.waiting.some((each) => each.origin === origin);
  }
}
