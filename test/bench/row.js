/* Measures one row, and sends its figures to `run.js`. */
const [file, name, options] = process.argv.slice(2);
const rows = await import(`./rows/${file}.js`);
process.send(await rows[name](JSON.parse(options)), () => process.disconnect());
