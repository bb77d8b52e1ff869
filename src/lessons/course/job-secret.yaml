grantlab: 1
id: job-secret
name: Whose secret?
lesson:
  kind: limited-rights
  as: devi
  story: >-
    You are Devi. Your job `fetch_rates` runs as you, and should run as the service principal `rates_bot` instead, so that it
    outlives your account. Its notebook reads an API key from your secret scope `rates`. The all-powerful `admin_bot` would
    be quicker, but you have no right to use it.
  hints:
    - You may name a service principal as run-as only if you hold the Service Principal User role on it. The new identity then needs all that you supplied.
    - Set the job to run as `rates_bot`, and give that principal READ on the scope. It can see the notebook already.
  later:
    when: After Devi's account is deactivated
    changes:
      - { on: "user:devi", set: { active: false } }
    goals:
      - { who: finn, action: run-end-to-end, object: "job:fetch_rates", result: allow, note: The job still runs. }
  solution:
    - { on: "job:fetch_rates", set: { runAs: rates_bot } }
    - { on: "secretScope:rates", add: { acl: { rates_bot: READ } } }
  takeaway: Secrets are read by the identity that executes, so they have to move with the run-as. READ on a scope reveals every secret in it.
principals:
  - { type: user, name: devi }
  - { type: user, name: finn }
  - { type: servicePrincipal, name: admin_bot }
  - { type: servicePrincipal, name: rates_bot, usedBy: [devi] }
workspaces:
  - name: main
    members: [devi, finn, rates_bot]
    admins: [admin_bot]
    objects:
      - { type: secretScope, name: rates, creator: devi }
      - { type: notebook, name: /Jobs/fetch_rates, creator: devi, reads: ["secretScope:rates"], acl: { rates_bot: CAN VIEW } }
      - { type: job, name: fetch_rates, creator: devi, acl: { finn: CAN MANAGE RUN }, tasks: [{ run: "notebook:/Jobs/fetch_rates" }] }
expect:
  - { who: finn, action: run-end-to-end, object: "job:fetch_rates", result: allow, note: "Finn can run the job today." }
  - { who: finn, action: read, object: "secretScope:rates", result: deny, note: "Finn cannot read the key." }
  - { who: rates_bot, action: write, object: "secretScope:rates", result: deny, note: "`rates_bot` cannot replace the key." }
