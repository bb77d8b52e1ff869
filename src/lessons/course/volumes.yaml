grantlab: 1
id: volumes
name: A place for files
lesson:
  kind: lock-it-down
  story: >-
    `scanner` works on the invoices in one folder of a bucket: it reads them and writes their text back. Someone gave it READ
    FILES on the whole external location, which opens the contracts next door and does not even help. The volume `invoices`
    covers just the one folder. Switch the scanner to it.
  hints:
    - A volume is governed like a table, with privileges of its own. Its users need nothing on the location.
    - Grant READ VOLUME and WRITE VOLUME on the volume; writing takes both. Then revoke READ FILES.
  solution:
    - { on: "volume:office.docs.invoices", add: { grants: { scanner: [READ VOLUME, WRITE VOLUME] } } }
    - { on: "externalLocation:bucket", remove: { grants: { scanner: [READ FILES] } } }
  takeaway: Give people volumes, and keep external locations for those who set storage up. A file privilege covers every loose file under the location.
principals:
  - { type: user, name: olga }
  - { type: servicePrincipal, name: scanner }
metastores:
  - name: west
    objects:
      - { type: storageCredential, name: key, owner: olga }
      - { type: externalLocation, name: bucket, owner: olga, path: "s3://tern-office", credential: key, grants: { scanner: [READ FILES] } }
      - { type: catalog, name: office, owner: olga, grants: { scanner: [USE CATALOG] } }
      - { type: schema, name: office.docs, owner: olga, grants: { scanner: [USE SCHEMA] } }
      - { type: volume, name: office.docs.invoices, owner: olga, path: "s3://tern-office/invoices" }
expect:
  - { who: scanner, action: write-volume, object: "volume:office.docs.invoices", result: allow, note: "`scanner` can write to the volume." }
  - { who: scanner, action: read-files, object: "path:s3://tern-office/contracts", result: deny, note: "`scanner` cannot read the contracts next door." }
