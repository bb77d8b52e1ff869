<!-- @component The map's lines with the words at their ends. The list beside the map offers them to the keyboard. -->
<script lang="ts">
  import type { MapLine } from '../../analysis/map/picture';
  import { PORT, type MapLayout } from './layout';
  import type { Lighting } from './lighting';
  import { colourOf, DASHES, lineText, tagOf, targetText, widthOf } from './looks';

  const {
    layout,
    lighting,
    onopen,
  }: { layout: MapLayout; lighting: Lighting; onopen: (line: MapLine) => void } = $props();
  const wires = $derived(layout.wires.filter(({ line }) => lighting.ofLine(line) !== 'hidden'));
  const ports = $derived(
    layout.ports.filter(({ lines }) =>
      lines.some((line) => line.extent === 'unknown' || lighting.ofLine(line) !== 'hidden'),
    ),
  );
  const nameOf = (key?: string): string => layout.placed.find(({ box }) => box.key === key)?.box.name ?? '';
</script>

{#each wires as { line, path } (`${line.from} ${line.to} ${tagOf(line)}`)}
  <g class={['wire', lighting.ofLine(line), line.kind]} aria-hidden="true" onclick={() => onopen(line)}>
    <title>{nameOf(line.from)} → {targetText(line, nameOf(line.to))}: {lineText(line)}</title>
    <path class="reach on-screen" d={path} />
    <path
      class="line"
      d={path}
      style:stroke={colourOf(line)}
      stroke-width={widthOf(line)}
      stroke-dasharray={DASHES[line.extent]}
    />
  </g>
{/each}
{#each ports as { key, lines, x, y } (key)}
  {const line = $derived(
    lines.find((each) => lighting.ofLine(each) === 'lit') ??
      lines.find(({ isQuiet }) => !isQuiet) ??
      (lines[0] as MapLine),
  )}
  {const isDim = $derived(lighting.isChosen && lighting.ofLine(line) !== 'lit')}
  <g
    class={['port', { dim: isDim, marked: line.tone !== 'access' }]}
    transform="translate({x} {y})"
    style:--hue={colourOf(line)}
    aria-hidden="true"
    onclick={() => onopen(line)}
  >
    <rect y={-PORT.height / 2} width={PORT.width} height={PORT.height} rx={PORT.height / 2} />
    <text x={PORT.width / 2} y="3.3">{tagOf(line)}</text>
  </g>
{/each}

<style>
  path {
    fill: none;
    stroke-linecap: round;
  }
  .wire,
  .port {
    cursor: pointer;
  }
  .reach {
    stroke: transparent;
    stroke-width: 9;
  }
  .plain {
    opacity: 0.7;
  }
  .plain.enter,
  .plain.see {
    opacity: 0.35;
  }
  .faint {
    opacity: 0.2;
  }
  .wire.dim {
    opacity: 0.07;
    pointer-events: none;
  }
  .wire:hover {
    opacity: 1;
  }
  .wire:hover .line {
    stroke-width: 3;
  }
  .port.dim {
    opacity: 0.2;
  }
  rect {
    fill: var(--hue);
    fill-opacity: 0.12;
  }
  text {
    fill: var(--hue);
    font-size: 9.5px;
    font-weight: 600;
    text-anchor: middle;
  }
  .marked rect {
    fill-opacity: 1;
  }
  .marked text {
    fill: var(--surface);
  }
</style>
