grantlab: 1
id: read-only-storage
name: Even the owner cannot write
lesson:
  kind: find-the-cause
  story: >-
    Olga owns the external location `exports` and cannot write a file to it. The location's own read-only switch is off.
    There are two storage credentials, and the auditors rely on nothing being written to `archive`.
  suspects:
    - { text: The location rests on a read-only credential., cure: solution, reply: "`exports` was set up with the archive's key." }
    - { text: An owner still needs WRITE FILES., cure: [{ on: "externalLocation:exports", add: { grants: { olga: [READ FILES, WRITE FILES] } } }], reply: An owner holds it without a grant. }
    - { text: Writing to storage takes the metastore admin., cure: [{ on: "metastore:west", set: { admin: olga } }], reply: That role gives no data access. }
  hints:
    - Some refusals have nothing to do with who asks. Look at what the location is built on.
    - Change the credential of `exports` to `write_key`.
  solution:
    - { on: "externalLocation:exports", set: { credential: write_key } }
  takeaway: Read-only on a credential or a location refuses writes from everyone. When an owner is denied, look at settings before grants.
principals:
  - { type: user, name: olga }
  - { type: user, name: ana }
metastores:
  - name: west
    objects:
      - { type: storageCredential, name: archive_key, owner: olga, readOnly: true }
      - { type: storageCredential, name: write_key, owner: olga }
      - { type: externalLocation, name: exports, owner: olga, path: "s3://tern-lake/exports", credential: archive_key }
      - { type: externalLocation, name: archive, owner: olga, path: "s3://tern-lake/archive", credential: archive_key }
expect:
  - { who: olga, action: write-files, object: "path:s3://tern-lake/exports/today.csv", result: allow, note: "Olga can write to `exports`." }
  - { who: olga, action: write-files, object: "path:s3://tern-lake/archive/2020.csv", result: deny, note: "Even Olga cannot write to `archive`." }
  - { who: ana, action: read-files, object: "path:s3://tern-lake/exports/today.csv", result: deny, note: "Ana cannot read the exports: they are for the bank." }
