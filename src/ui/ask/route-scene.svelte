<!-- @component What one identity passes through: itself and its groups on the left, the gates on the right. -->
<script lang="ts">
  import type { Step } from '../../engine/explain/decision';
  import { TYPES } from '../../model/types';
  import TypeIcon from '../kit/type-icon.svelte';
  import { GATE_HEAD, NODE, ROW, type DrawnScene } from './route-layout';
  import RouteWires from './route-wires.svelte';
  import StepMark from './step-mark.svelte';
  import { markOf, shortName } from './wording';

  const { scene, current, onstep }: { scene: DrawnScene; current: number; onstep: (index: number) => void } =
    $props();

  /** By itself, a level such as IS OWNER would read as true. */
  function labelOf({ result, routes: [route], label, lack }: Step): string {
    if (result === 'allow') return route?.right ?? label;
    return lack ? `lacks ${label}` : label;
  }

  /** Where the key comes from, if not from a grant on the gate itself. */
  function noteOn({ routes: [route], subject }: Step): string | undefined {
    if (!route) return undefined;
    const isHere = route.on.id === subject.id;
    if (route.holds.startsWith('owner of')) return isHere ? 'as owner' : `owns ${shortName(route.on)}`;
    return route.right && !isHere ? `from ${shortName(route.on)}` : undefined;
  }
</script>

<div
  class="scene"
  style:height="{scene.height}px"
  style:--row="{ROW}px"
  style:--head="{GATE_HEAD}px"
  style:--node="{NODE}px"
>
  <RouteWires {scene} {current} />
  {#each scene.holders as { principal, top, outside, steps }, at (principal.id)}
    <div
      class={['holder', { outside, actor: at === 0, lit: steps.has(current) }]}
      style:top="{top}px"
      title={principal.name}
    >
      <TypeIcon type={principal.type} /><bdi class="truncate">{principal.name}</bdi>
      {#if outside}<small>not a member</small>{/if}
    </div>
  {:else}
    <div class="holder outside"><span class="truncate">someone not named</span></div>
  {/each}
  {#each scene.gates as { subject, top, height, locks }, at (at)}
    {const shut = $derived(locks.some(({ step }) => step.result === 'deny'))}
    <div class={['gate', { shut }]} style:top="{top}px" style:height="{height}px">
      <div class="head" title="{TYPES[subject.type].label} {subject.name}">
        <TypeIcon type={subject.type} /><bdi class="truncate">{shortName(subject)}</bdi>
        <small class="truncate">{TYPES[subject.type].label}</small>
      </div>
      {#each locks as { index, step } (index)}
        {const note = $derived(noteOn(step))}
        <button
          tabindex="-1"
          class={[markOf(step), { lit: index === current }]}
          title={step.required}
          onclick={() => onstep(index)}
        >
          <StepMark mark={markOf(step)} /><span class="truncate">{labelOf(step)}</span>
          {#if note}<small class="truncate">{note}</small>{/if}
        </button>
      {/each}
    </div>
  {/each}
</div>

<style>
  .scene {
    position: relative;
    font-size: 0.8rem;
  }
  .holder,
  .gate {
    position: absolute;
    border: 1px solid var(--border);
    background: var(--surface);
    transition:
      border-color 0.15s,
      box-shadow 0.15s;
  }
  .holder,
  .head {
    display: flex;
    align-items: center;
    gap: 5px;
    padding-inline: var(--space-2);
  }
  .holder {
    width: 36%;
    height: var(--node);
    border-color: color-mix(in srgb, var(--principal) 35%, var(--border));
    border-radius: 14px;
  }
  .actor {
    background: color-mix(in srgb, var(--principal) 10%, var(--surface));
    font-weight: 600;
  }
  .holder.lit {
    border-color: var(--principal);
    box-shadow: 0 0 0 3px color-mix(in srgb, var(--principal) 16%, transparent);
  }
  .holder.outside {
    border: 1px dashed var(--border-strong);
    box-shadow: none;
    color: var(--muted);
  }
  .outside small {
    position: absolute;
    inset: 100% 0 auto;
    line-height: 13px;
    text-align: center;
  }
  .gate {
    left: 48%;
    width: 52%;
    border-radius: var(--radius-lg);
    box-shadow: 0 1px 2px #0001;
  }
  .shut {
    border-color: var(--deny);
  }
  .head {
    height: calc(var(--head) - 1px);
    font-weight: 600;
  }
  small {
    flex-shrink: 1000;
    margin-inline-start: auto;
    color: var(--muted);
    font-size: 0.68rem;
    font-weight: 400;
  }
  button {
    display: flex;
    justify-content: start;
    width: calc(100% - 6px);
    height: var(--row);
    min-height: 0;
    margin-inline: 3px;
    padding-inline: 3px 5px;
    border-color: transparent;
    font-size: var(--text-sm);
    scroll-margin: 60px;
  }
  button.deny {
    background: var(--deny-soft);
    color: var(--deny);
    font-weight: 600;
  }
  button.lit {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
</style>
