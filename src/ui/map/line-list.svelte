<!-- @component Lines as buttons that open their steps, the gravest first. The chosen box's own name is left out. -->
<script lang="ts">
  import type { MapLine } from '../../analysis/map/picture';
  import { groupBy } from '../../model/maps';
  import { byGravity, type MapLayout } from './layout';
  import { colourOf, lineText, targetText } from './looks';

  interface Props {
    lines: readonly MapLine[];
    layout: MapLayout;
    chosen?: string;
    onopen: (line: MapLine) => void;
  }

  const { lines, layout, chosen, onopen }: Props = $props();
  const otherName = (key?: string): string =>
    key !== undefined && key === chosen
      ? ''
      : (layout.placed.find(({ box }) => box.key === key)?.box.name ?? 'others');
  const endsOf = (line: MapLine): string =>
    [otherName(line.from), targetText(line, otherName(line.to))].filter(Boolean).join(' → ');
  // A group can be on the map twice: by itself, and inside another.
  const rows = $derived(
    groupBy(lines.toSorted(byGravity), (line) => `${endsOf(line)} ${line.to} ${lineText(line)}`),
  );
</script>

<ul class="plain-list" aria-label="Lines">
  {#each rows as [key, [line]] (key)}
    {#if line}
      <li>
        <button class="ghost" onclick={() => onopen(line)}>
          <bdi>{endsOf(line)}</bdi>
          <small style:color={colourOf(line)}>{lineText(line)}</small>
        </button>
      </li>
    {/if}
  {/each}
</ul>

<style>
  ul {
    margin-inline: calc(-1 * var(--space-2));
  }
  button {
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 0 var(--space-2);
    width: 100%;
    min-height: 26px;
    padding: 2px var(--space-2);
    font-weight: 400;
    text-align: start;
    overflow-wrap: anywhere;
  }
</style>
