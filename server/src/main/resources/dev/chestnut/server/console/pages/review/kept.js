import { call, endpoint, fetchFile } from '../../core/api.js';
import { canWrite } from '../../core/catalog.js';

/** A review that the server keeps. */
export function keptReview(collection, id) {
  const url = (action) => endpoint(`collections/{collection}/reviews/{review}${action}`, { collection, review: id });
  return {
    id,
    collection,
    canAnswer: canWrite(),
    post: (action, body) => call('POST', url(`/${action}`), body),
    page: (request) => call('POST', url('/page'), request),
    file: (format) => fetchFile(url('/export'), { format }),
    remove: () => call('DELETE', url('')),
  };
}
