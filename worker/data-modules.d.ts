/** A file that is uploaded beside the worker. The runtime hands it over unparsed, so it adds nothing to the start. */
declare module '*.bin' {
  const bytes: ArrayBuffer;
  export default bytes;
}
