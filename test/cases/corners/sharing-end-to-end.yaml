grantlab: 1
name: Sharing between two metastores
description: A mounted table takes the reader's local privileges, a share granted to this metastore, and a share owner who can still read it.
principals: [{ type: user, name: sana }, { type: user, name: leo }, { type: user, name: ana }, { type: user, name: ben }]
metastores:
  - name: west
    objects:
      - { type: catalog, name: weather, owner: sana, grants: { leo: [USE CATALOG, USE SCHEMA] } }
      - { type: schema, name: weather.obs, owner: sana }
      - { type: table, name: weather.obs.rain, owner: sana }
      - { type: table, name: weather.obs.wind, owner: sana }
      - { type: schema, name: weather.maps, owner: sana }
      - { type: volume, name: weather.maps.radar, owner: sana }
      - { type: recipient, name: to_east, owner: sana, metastore: east }
      - { type: share, name: live, owner: sana, assets: ["table:weather.obs.rain", "schema:weather.maps"], recipients: [to_east] }
      - { type: share, name: stale, owner: leo, assets: ["table:weather.obs.rain"], recipients: [to_east] }
      - { type: share, name: revoked, owner: sana, assets: ["table:weather.obs.rain"] }
      - { type: share, name: orphan, assets: ["table:weather.obs.rain"], recipients: [to_east] }
  - name: east
    grants: { ben: [CREATE CATALOG, USE PROVIDER] }
    objects:
      - { type: provider, name: from_west, metastore: west }
      - { type: provider, name: vendor }
      - { type: catalog, name: live, provider: from_west, share: live, owner: ben, grants: { ana: [ALL PRIVILEGES] } }
      - { type: schema, name: live.obs }
      - { type: table, name: live.obs.rain }
      - { type: table, name: live.obs.wind }
      - { type: schema, name: live.maps }
      - { type: volume, name: live.maps.radar }
      - { type: catalog, name: stale, provider: from_west, share: stale, grants: { ana: [ALL PRIVILEGES] } }
      - { type: schema, name: stale.obs }
      - { type: table, name: stale.obs.rain }
      - { type: catalog, name: revoked, provider: from_west, share: revoked, grants: { ana: [ALL PRIVILEGES] } }
      - { type: schema, name: revoked.obs }
      - { type: table, name: revoked.obs.rain }
      - { type: catalog, name: orphan, provider: from_west, share: orphan, grants: { ana: [ALL PRIVILEGES] } }
      - { type: schema, name: orphan.obs }
      - { type: table, name: orphan.obs.rain }
      - { type: catalog, name: bought, provider: vendor, share: prices, grants: { ana: [ALL PRIVILEGES] } }
      - { type: schema, name: bought.fx }
      - { type: table, name: bought.fx.rates }
workspaces:
  - { name: w, metastore: west, members: [sana, ana] }
  - { name: e, metastore: east, members: [ana, ben] }
expect:
  - { who: ana, action: select, object: "table:live.obs.rain", workspace: e, result: allow, assumed: false }
  - { who: ana, action: read-volume, object: "volume:live.maps.radar", workspace: e, result: allow, note: Its schema is in the share }
  - { who: ben, action: select, object: "table:live.obs.rain", workspace: e, result: deny, missing: ["SELECT on table:live.obs.rain"] }
  - { who: ana, action: select, object: "table:live.obs.wind", workspace: e, result: deny, note: Not in the share }
  - { who: ana, action: select, object: "table:stale.obs.rain", workspace: e, result: deny, missing: ["SELECT on table:weather.obs.rain"] }
  - { who: ana, action: select, object: "table:revoked.obs.rain", workspace: e, result: deny }
  - { who: ana, action: select, object: "table:orphan.obs.rain", workspace: e, result: unknown }
  - { who: ana, action: select, object: "table:bought.fx.rates", workspace: e, result: allow, note: The provider is outside the scenario }
  - { who: ana, action: select, object: "table:live.obs.rain", workspace: w, result: deny }
  - { who: ana, action: insert, object: "table:live.obs.rain", workspace: e, result: deny }
  - { who: ana, action: create-table, object: "schema:live.obs", workspace: e, result: deny }
  - { who: ben, action: grant, object: "table:live.obs.rain", with: { privilege: SELECT }, workspace: e, result: allow }
  - { who: ben, action: grant, object: "table:live.obs.rain", with: { privilege: MODIFY }, workspace: e, result: deny }
  - { who: ben, action: mount-share, object: "provider:from_west", workspace: e, result: allow }
  - { who: "recipient:to_east", action: select, object: "table:weather.obs.rain", result: allow }
  - { who: sana, action: drop, object: "table:weather.obs.rain", workspace: w, result: deny, assumed: false }
  - { who: sana, action: drop, object: "schema:weather.obs", workspace: w, result: deny, assumed: true }
  - { who: sana, action: transfer-ownership, object: "share:live", with: { to: leo }, workspace: w, result: deny, assumed: true }
