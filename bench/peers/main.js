// One peer in its own process:  node main.js NAME CONFIG_FILE
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';

const [name, configFile] = process.argv.slice(2);
const config = JSON.parse(readFileSync(configFile, 'utf8'));
const { listener } = await import(`./${name}.js`);
createServer(await listener(config)).listen(config.port, '127.0.0.1', () => console.log('Listening'));
