import { parseJson } from './json.js';
import { currentKey } from './key.js';

const tenant = new URLSearchParams(location.search).get('tenant');
let onRefusal;

export class ApiError extends Error {
  constructor({ code, message, options }) {
    super(message);
    this.code = code;
    this.options = options;
  }
}

export function whenKeyIsRefused(action) {
  onRefusal = action;
}

/** The URL of a route such as `schemas/{schema}`. A name that a path would change goes in the query. */
export function endpoint(template, names = {}, parameters = {}) {
  const query = new URLSearchParams(tenant ? { ...parameters, tenant } : parameters);
  const path = template.replace(/\{(\w+)}/g, (_, parameter) => {
    if (/^\w[\w-]*$/.test(names[parameter])) return names[parameter];
    query.set(parameter, names[parameter]);
    return '-';
  });
  const url = new URL(`v1/${path}`, location.href);
  url.search = query;
  return url.href;
}

export const inCollection = (collection, action) => endpoint(`collections/{collection}/${action}`, { collection });

/** Sends JSON, or text that is JSON already, and resolves to the reply's JSON. */
export async function call(method, url, body, options) {
  const text = await (await send(method, url, body, options)).text().catch(lostConnection);
  return text ? parseJson(text) : undefined;
}

export async function fetchFile(url, body, options) {
  return (await send('POST', url, body, options)).blob().catch(lostConnection);
}

async function send(method, url, body, { signal } = {}) {
  const key = currentKey();
  const response = await fetch(url, {
    method,
    signal,
    headers: { ...authorization(key), ...(body === undefined ? {} : { 'Content-Type': 'application/json' }) },
    body: typeof body === 'object' ? JSON.stringify(body) : body,
  }).catch(lostConnection);
  if (!response.ok) throw refusal(response.status, await response.text(), key);
  return response;
}

export function upload(files, options, names = files.map((file) => file.name)) {
  const form = new FormData();
  form.append('options', JSON.stringify({ ...options, files: names.map((name) => ({ name })) }));
  files.forEach((file) => form.append('file', file, 'upload'));
  return form;
}

/**
 * Posts a long call, and resolves to its `result` and the `file` that it made. This uses XMLHttpRequest because fetch
 * can't tell how far an upload is.
 */
export function follow(url, body, { signal, onProgress }) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const key = currentKey();
    const chunks = [];
    let read = 0;
    const takeEvents = () => {
      if (request.status !== 200) return;
      const text = request.responseText;
      const end = text.lastIndexOf('\n') + 1;
      for (const event of text.slice(read, end).split('\n').filter(Boolean).map(parseJson)) {
        if (event.progress) onProgress(event.progress);
        if (event.chunk) chunks.push(Uint8Array.from(atob(event.chunk), (byte) => byte.charCodeAt(0)));
        if (event.result) resolve({ result: event.result, file: new Blob(chunks) });
        if (event.error) reject(new ApiError(event.error));
      }
      read = end;
    };
    const isUpload = body instanceof FormData;
    if (isUpload) {
      request.upload.onprogress = ({ loaded, total }) => onProgress({ step: 'uploading', done: loaded, total });
    }
    request.onprogress = request.onload = takeEvents;
    request.onloadend = () =>
      reject(request.status >= 300 ? refusal(request.status, request.responseText, key) : connectionError(isUpload));
    signal.addEventListener('abort', () => request.abort());
    request.open('POST', url);
    for (const [name, value] of Object.entries({ ...authorization(key), Accept: 'application/x-ndjson' })) {
      request.setRequestHeader(name, value);
    }
    request.send(isUpload ? body : JSON.stringify(body));
  });
}

function authorization(key) {
  return key ? { Authorization: `Bearer ${key}` } : {};
}

function refusal(status, text, key) {
  let error;
  try {
    error = new ApiError(JSON.parse(text).error);
  } catch {
    // A proxy answered, in a form of its own.
    error = new ApiError({ code: 'unavailable', message: `The server answered with status ${status}.` });
  }
  // A late refusal of an earlier key says nothing of the one that has been entered since.
  if (error.code === 'unauthenticated' && key === currentKey()) onRefusal(error);
  return error;
}

function connectionError(isUpload) {
  const advice = isUpload ? ' If the file was saved again since you chose it, choose it once more.' : '';
  return new ApiError({
    code: 'unavailable',
    message: `The server can't be reached, or the connection broke. Is "chestnut serve" still running?${advice}`,
  });
}

function lostConnection() {
  throw connectionError(false);
}
