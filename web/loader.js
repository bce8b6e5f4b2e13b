// Unpacks the WebAssembly that lies in the page, and starts it. web/build puts wasm-bindgen's code before this.

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

// Where this is there, winit takes the canvas's size from it. Under an emulated screen it is wrong.
Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");

try {
  const packed = await fetch(`data:;base64,${element("program").textContent?.trim()}`);
  const unpacked = packed.body?.pipeThrough(new DecompressionStream("gzip"));
  await __wbg_init({ module_or_path: await new Response(unpacked).arrayBuffer() });
} catch (error) {
  element("cover-text").textContent =
    `raywave cannot start. It needs WebAssembly and a browser from 2023 or later. (${error})`;
}

export {};
