grantlab: 1
id: first-share
name: Share with a partner
lesson:
  kind: make-it-work
  story: >-
    Fenwick Farms has bought your rainfall data. They are not in your account, so they cannot be granted a table. Sana has
    made the recipient `fenwick_farms` and an empty share, `forecasts`. Finish the job. Harbor Air has not paid.
  hints:
    - A share is a bundle of assets, and a recipient is given the whole bundle.
    - Add the table `rain` to the share's assets, and `fenwick_farms` to its recipients.
  solution:
    - { on: "share:forecasts", add: { assets: ["table:weather.obs.rain"], recipients: [fenwick_farms] } }
  takeaway: Outsiders read through shares. The asset goes into the share, and the share is granted to the recipient; different audiences need different shares.
principals:
  - { type: user, name: sana }
  - { type: user, name: ana }
metastores:
  - name: west
    objects:
      - { type: catalog, name: weather, owner: sana }
      - { type: schema, name: weather.obs, owner: sana }
      - { type: table, name: weather.obs.rain, owner: sana }
      - { type: table, name: weather.obs.wind, owner: sana }
      - { type: recipient, name: fenwick_farms, owner: sana }
      - { type: recipient, name: harbor_air, owner: sana }
      - { type: share, name: forecasts, owner: sana }
expect:
  - { who: "recipient:fenwick_farms", action: select, object: "table:weather.obs.rain", result: allow, note: "Fenwick Farms can read `rain`." }
  - { who: "recipient:fenwick_farms", action: select, object: "table:weather.obs.wind", result: deny, note: "They cannot read `wind`: it is sold separately." }
  - { who: "recipient:harbor_air", action: select, object: "table:weather.obs.rain", result: deny, note: "Harbor Air cannot read `rain`." }
  - { who: ana, action: select, object: "table:weather.obs.rain", result: deny, note: "Ana cannot read it: sharing outside changes nothing inside." }
