/** volley.wasm, gzipped and in base64. build.mjs writes the module. */
declare const wasm: string;
export default wasm;
