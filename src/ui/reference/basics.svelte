<!-- @component The reference's first page: the words that everything else uses. -->
<script lang="ts">
  import { BASICS } from '../../lessons/glossary';
  import { entryHref } from './api';
</script>

<article class="card stack">
  <h2>The words, in two minutes</h2>
  {#each Object.entries(BASICS) as [title, terms] (title)}
    <section>
      <h3 class="eyebrow">{title}</h3>
      <dl>
        {#each terms as { word, meaning, entry } (word)}
          <div>
            <dt>
              {#if entry}<a href={entryHref(entry)}>{word}</a>{:else}{word}{/if}
            </dt>
            <dd>{meaning}</dd>
          </div>
        {/each}
      </dl>
    </section>
  {/each}
</article>

<style>
  article {
    --gap: var(--space-4);
  }
  h2 {
    font-size: var(--text-xl);
  }
  div {
    display: flex;
    flex-wrap: wrap;
    padding-block: var(--space-1);
    border-bottom: 1px solid var(--border);
  }
  dt {
    width: 10em;
    font-weight: 600;
  }
  dd {
    flex: 1 1 20em;
  }
</style>
