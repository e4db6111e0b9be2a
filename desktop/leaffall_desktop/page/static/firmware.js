// Starts MicroPython with the same compiled firmware that runs on the Pico.
import { loadMicroPython } from "@micropython/micropython-webassembly-pyscript/micropython.mjs";
import { fetchFile } from "./fetch_file.js";

const PACKAGES = ["leaffall.mpy", "portable.mpy"];

// Resolves to createBridge(storage), which reads the stored game.
export async function loadFirmware() {
  const [python, settings, packages] = await Promise.all([
    loadMicroPython(),
    fetchFile("settings.json").then((response) => response.text()),
    Promise.all(PACKAGES.map(async (name) => (await fetchFile(name)).arrayBuffer())),
  ]);
  for (const [index, data] of packages.entries()) {
    python.FS.writeFile(`/${PACKAGES[index]}`, new Uint8Array(data));
  }
  const { Bridge } = python.pyimport("portable.bridge");
  const [seed] = crypto.getRandomValues(new Int32Array(1));
  return (storage) => {
    const callStorage = (operation, ...args) => JSON.stringify(storage[operation](...args) ?? null);
    return Bridge(callStorage, settings, seed);
  };
}
