grantlab: 1
id: works-by-hand
name: It works when I run it
lesson:
  kind: find-the-cause
  story: >-
    02:10. The job `ingest` has failed on its first scheduled run. Devi runs the same notebook by hand, and it passes. She is
    sure that the scheduler is broken.
  suspects:
    - { text: Devi may not start the job., cure: [{ on: "workspace:main", add: { admins: [devi] } }], reply: "She owns it, and the run does start." }
    - { text: The job's identity cannot open the notebook., cure: [{ on: "notebook:/Streams/ingest", add: { acl: { runner: CAN MANAGE } } }], reply: It can. The failure comes later. }
    - { text: The job's identity cannot reach the checkpoint path., cure: solution, reply: "Devi holds the file privileges, and `runner` does not." }
  hints:
    - By hand the notebook runs as Devi. Who runs it in the job?
    - Grant `runner` READ FILES and WRITE FILES on the location `state`.
  solution:
    - { on: "externalLocation:state", add: { grants: { runner: [READ FILES, WRITE FILES] } } }
  takeaway: When something works by hand and fails on a schedule, ask the same question for the run-as identity. Checkpoints and temporary paths are the grants most often forgotten.
principals:
  - { type: user, name: devi }
  - { type: user, name: olga }
  - { type: servicePrincipal, name: runner, usedBy: [devi] }
metastores:
  - name: west
    objects:
      - { type: storageCredential, name: key, owner: olga }
      - { type: externalLocation, name: state, owner: olga, path: "s3://tern-lake/state", credential: key, grants: { devi: [READ FILES, WRITE FILES] } }
      - { type: externalLocation, name: finance, owner: olga, path: "s3://tern-lake/finance", credential: key }
workspaces:
  - name: main
    metastore: west
    members: [devi, olga, runner]
    objects:
      - { type: notebook, name: /Streams/ingest, creator: devi, acl: { runner: CAN RUN }, reads: ["path:s3://tern-lake/state/checkpoints"], writes: ["path:s3://tern-lake/state/checkpoints"] }
      - { type: job, name: ingest, creator: devi, runAs: runner, tasks: [{ run: "notebook:/Streams/ingest" }] }
expect:
  - { who: devi, action: run-end-to-end, object: "job:ingest", result: allow, note: "The job runs from start to finish." }
  - { who: runner, action: write-files, object: "path:s3://tern-lake/state/checkpoints", result: allow, note: "`runner` can keep its checkpoints." }
  - { who: runner, action: read-files, object: "path:s3://tern-lake/finance/ledger", result: deny, note: "`runner` cannot read the finance files." }
