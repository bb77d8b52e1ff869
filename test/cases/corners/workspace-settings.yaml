grantlab: 1
name: Roots, unassigned groups, stages, outsiders and equal names
principals:
  - { type: user, name: ana }
  - { type: user, name: ben }
  - { type: user, name: out }
  - { type: servicePrincipal, name: bot, applicationId: 7f3c0a52-0000-4000-8000-00000000000a }
  - { type: group, name: leftover, members: [ana, out] }
workspaces:
  - name: prod
    members: [ana, ben, 7F3C0A52-0000-4000-8000-00000000000A]
    rootAcls: { workspaceModel: { ana: CAN MANAGE STAGING VERSIONS }, notebook: { ben: CAN_READ } }
    objects:
      - { type: workspaceModel, name: churn }
      - { type: notebook, name: /Team/Deep/n, acl: { leftover: CAN RUN } }
      - { type: notebook, name: /Workspace/Users/7f3c0a52-0000-4000-8000-00000000000a/own }
      - { type: dashboard, name: /Team/d, creator: ben, acl: { leftover: CAN EDIT } }
      - { type: folder, name: /Alerts, acl: { ana: CAN VIEW, ben: CAN EDIT } }
      - { type: alert, name: /Alerts/late }
      - { type: app, name: portal, acl: { account users: CAN USE } }
      - { type: job, name: nightly, id: 41, acl: { ana: CAN MANAGE RUN } }
      - { type: job, name: nightly, id: 42 }
  - name: next
    members: [ana]
    allGroupsCount: true
    objects: [{ type: notebook, name: /Next/n, acl: { leftover: CAN RUN } }]
  - name: basic
    members: [ana]
    accessControl: false
    objects: [{ type: pool, name: p }, { type: secretScope, name: keys }, { type: clusterPolicy, name: small }]
expect:
  - { who: ana, action: view, object: "alert:/Alerts/late", result: deny, assumed: true }
  - { who: ben, action: view, object: "alert:/Alerts/late", result: allow, assumed: false }
  - { who: ben, action: edit, object: "alert:/Alerts/late", result: deny, assumed: true }
  - { who: ana, action: transition-stage, object: "workspaceModel:churn", with: { stage: staging }, result: allow }
  - { who: ana, action: approve-transition, object: "workspaceModel:churn", with: { stage: Production }, result: deny }
  - { who: ben, action: view, object: "notebook:/Team/Deep/n", result: allow, assumed: false }
  - { who: ben, action: see-name, object: "folder:/Team", result: allow }
  - { who: ana, action: run, object: "notebook:/Team/Deep/n", result: deny, missing: ["CAN RUN on notebook:/Team/Deep/n"], assumed: true }
  - { who: ana, action: run, object: "notebook:/Next/n", result: allow, assumed: false }
  - { who: out, action: run, object: "notebook:/Next/n", result: deny }
  - { who: bot, action: list, object: "folder:/Team", result: allow, assumed: true }
  - { who: ben, action: list, object: "folder:/Team", result: allow, assumed: false }
  - { who: 7f3c0a52-0000-4000-8000-00000000000a, action: edit, object: "notebook:/Users/7f3c0a52-0000-4000-8000-00000000000a/own", result: allow }
  - { who: out, action: view, object: "dashboard:/Team/d", result: allow, assumed: false }
  - { who: out, action: edit, object: "dashboard:/Team/d", result: deny }
  - { who: out, action: use, object: "app:portal", result: allow }
  - { who: ana, action: run, object: "job:nightly#41", result: allow }
  - { who: ana, action: run, object: "job:nightly#42", result: deny, missing: ["CAN MANAGE RUN on job:nightly#42"] }
  - { who: ana, action: edit, object: "pool:p", result: allow, assumed: false }
  - { who: ana, action: write, object: "secretScope:keys", result: allow, assumed: true }
  - { who: ana, action: edit, object: "clusterPolicy:small", result: deny }
