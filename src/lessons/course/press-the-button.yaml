grantlab: 1
id: press-the-button
name: Just press the button
lesson:
  kind: make-it-work
  story: >-
    When the job `payroll` fails at night, Finn, who is on call, has to start it again. It runs as `payroll_bot` and writes
    salaries, which Finn must never see.
  hints:
    - A run uses the job's run-as identity. Whoever starts it needs nothing on the notebook or the data.
    - Give Finn CAN MANAGE RUN on the job. CAN MANAGE would let him change what it runs.
  solution:
    - { on: "job:payroll", add: { acl: { finn: CAN MANAGE RUN } } }
  takeaway: Starting a job borrows its identity for one fixed piece of work. Editing the job or its code borrows that identity for anything.
principals:
  - { type: user, name: finn }
  - { type: servicePrincipal, name: payroll_bot }
metastores:
  - name: west
    objects:
      - { type: catalog, name: people, owner: payroll_bot }
      - { type: schema, name: people.pay, owner: payroll_bot }
      - { type: table, name: people.pay.salaries, owner: payroll_bot }
workspaces:
  - name: main
    metastore: west
    members: [finn, payroll_bot]
    objects:
      - { type: notebook, name: /Payroll/run, creator: payroll_bot, writes: ["table:people.pay.salaries"] }
      - { type: job, name: payroll, creator: payroll_bot, tasks: [{ run: "notebook:/Payroll/run" }] }
expect:
  - { who: finn, action: run-end-to-end, object: "job:payroll", result: allow, note: "Finn can start a run that succeeds." }
  - { who: finn, action: edit, object: "job:payroll", result: deny, note: "Finn cannot edit the job." }
  - { who: finn, action: edit, object: "notebook:/Payroll/run", result: deny, note: "Finn cannot edit its code: it would run as the bot." }
  - { who: finn, action: select, object: "table:people.pay.salaries", result: deny, note: "Finn cannot read `salaries`." }
