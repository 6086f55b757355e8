// The microphone, and the browser's own voices.

const RATE = 16_000;

/** A voice that is not local would send the text to a server. */
export const localVoice = () =>
  globalThis.speechSynthesis
    ?.getVoices()
    .find(({ localService, lang }) => localService && lang.startsWith("en"));

export function speak(text) {
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice: localVoice() }));
}

/** `sound` is a WAV file in base64, once `stop` has been called or the time is up. */
export async function record(mostSeconds) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const recorder = new MediaRecorder(stream);
  const recorded = new Promise((resolve) => recorder.addEventListener("dataavailable", resolve));
  const stop = () => {
    recorder.stop();
    for (const track of stream.getTracks()) track.stop();
  };
  globalThis.speechSynthesis?.cancel();
  recorder.start();
  setTimeout(stop, 1000 * mostSeconds);
  return { stop, sound: recorded.then(({ data }) => asWav(data)) };
}

async function asWav(recording) {
  const decoded = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(await recording.arrayBuffer());
  const samples = decoded.getChannelData(0);
  const words = (...numbers) => new Uint32Array(numbers);
  // 32-bit floats in one channel.
  const format = words(16, 0x10003, RATE, 4 * RATE, 0x200004);
  const size = samples.byteLength;
  const reader = new FileReader();
  reader.readAsDataURL(
    new Blob(["RIFF", words(36 + size), "WAVEfmt ", format, "data", words(size), samples]),
  );
  await new Promise((resolve) => reader.addEventListener("load", resolve));
  return reader.result.split(",")[1];
}
