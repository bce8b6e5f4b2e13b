/** From wasm-bindgen. It compiles the program, and runs its `main`. */
declare function __wbg_init(options: { module_or_path: ArrayBuffer }): Promise<unknown>;
