import { once } from 'node:events';
import { connect } from 'node:net';

/** A connection to a test server, for what an HTTP client will not send. `answer` resolves when the server closes it. */
export function rawConnection(server) {
  const socket = connect(Number(server.env.PORT), '127.0.0.1');
  socket.received = '';
  socket.setEncoding('utf8').on('data', (text) => (socket.received += text));
  socket.answer = once(socket, 'close').then(() => {
    const [head, text] = socket.received.replace(/^HTTP\/1.1 100 .*\r\n\r\n/, '').split('\r\n\r\n');
    const [statusLine, ...fields] = head.split('\r\n');
    const headers = Object.fromEntries(
      fields.map((field) => /^(.*?): (.*)$/.exec(field)).map(([, name, value]) => [name.toLowerCase(), value]),
    );
    const body = /json/.test(headers['content-type']) && text ? JSON.parse(text) : undefined;
    return { status: Number(statusLine.split(' ')[1]), headers, body };
  });
  return socket;
}

export const requestHead = (line, headers) =>
  `${line} HTTP/1.1\r\n${Object.entries({ host: 'localhost', connection: 'close', ...headers })
    .map(([name, value]) => `${name}: ${value}\r\n`)
    .join('')}\r\n`;

export function rawRequest(server, line, headers, body = '') {
  const socket = rawConnection(server);
  socket.write(requestHead(line, headers) + body, 'latin1');
  return socket.answer;
}
