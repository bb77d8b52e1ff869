/** Creates a database from a fixture with IndexedDB's own calls. It uses nothing outside itself, so it can run in a page. */
export function writeDatabase({ name, version, keys, rows }) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      for (const [table, keyPath] of Object.entries<string | string[]>(keys)) {
        const store = request.result.createObjectStore(table, { keyPath });
        for (const row of rows[table]) store.put(row);
      }
    };
    request.onsuccess = () => resolve(request.result.close());
    request.onerror = () => reject(request.error);
  });
}
