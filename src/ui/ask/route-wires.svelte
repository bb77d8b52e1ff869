<!-- @component The lines of one scene. Across, they are measured in hundredths of its width. -->
<script lang="ts">
  import { NODE, type Holder, type Lock, type Scene } from './route-layout';

  const { scene, current }: { scene: Scene; current: number } = $props();
  const [HOLDERS_END, GATES_START, SPINE] = [36, 48, 74];
  const middle = (holder: Holder): number => holder.top + NODE / 2;

  function key(holder: Holder, lock: Lock): string {
    const bend = (HOLDERS_END + GATES_START) / 2;
    return `M${HOLDERS_END} ${middle(holder)}C${bend} ${middle(holder)} ${bend} ${lock.middle} ${GATES_START} ${lock.middle}`;
  }

  /** Straight down to the next principal, and round the outside to any other. */
  function membership(member: Holder, group: Holder, isNext: boolean): string {
    if (isNext) return `M${HOLDERS_END / 2} ${member.top + NODE}V${group.top}`;
    return `M0 ${middle(member)}C-4 ${middle(member)} -4 ${middle(group)} 0 ${middle(group)}`;
  }
</script>

<svg viewBox="0 0 100 {scene.height}" preserveAspectRatio="none" aria-hidden="true">
  {#each scene.holders as holder, at (holder.principal.id)}
    {#if holder.member}
      <path
        class={['member', { lit: holder.steps.has(current) }]}
        d={membership(holder.member, holder, scene.holders[at - 1] === holder.member)}
      />
    {/if}
  {/each}
  {#each scene.gates as gate, at (at)}
    {const above = $derived(scene.gates[at - 1])}
    {#if above}<path
        class={['spine', { reached: gate.reached }]}
        d="M{SPINE} {above.top + above.height}V{gate.top}"
      />{/if}
    {#each gate.locks as lock (lock.index)}
      {#each lock.holders as holder (holder.principal.id)}
        <path
          class={[holder.outside ? 'outside' : lock.step.result, { lit: lock.index === current }]}
          d={key(holder, lock)}
        />
      {/each}
    {/each}
  {/each}
</svg>

<style>
  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    overflow: visible;
  }
  path {
    fill: none;
    stroke: var(--border-strong);
    stroke-width: 1.5;
    opacity: 0.5;
    vector-effect: non-scaling-stroke;
    transition: all 0.15s;
  }
  .allow {
    stroke: var(--allow);
  }
  .deny {
    stroke: var(--deny);
  }
  .member {
    stroke: var(--principal);
  }
  .outside,
  .spine:not(.reached) {
    stroke-dasharray: 4 3;
  }
  .spine {
    stroke-width: 3;
  }
  .reached {
    stroke: var(--allow);
  }
  .lit {
    stroke-width: 2.5;
    opacity: 1;
  }
</style>
