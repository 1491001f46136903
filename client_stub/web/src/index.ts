export { Client, connect } from './client.js';
export { VolleyError } from './error.js';
export * from './types.js';
