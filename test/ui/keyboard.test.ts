import { render, screen } from '@testing-library/svelte';
import user from '@testing-library/user-event';
import { createRawSnippet } from 'svelte';
import { expect, onTestFinished, test, vi } from 'vitest';
import '../../src/ui/kit/menu-items.svelte';
import { markFocus } from '../../src/ui/kit/focus';
import { matchesShortcut } from '../../src/ui/kit/keys';
import Menu from '../../src/ui/kit/menu.svelte';
import Tabs from '../../src/ui/kit/tabs.svelte';

test('a menu skips what is unavailable, runs by keyboard and gives the focus back', async () => {
  const run = vi.fn();
  const groups = [
    [{ label: 'First', run: vi.fn() }],
    [
      { label: 'Hidden', when: () => false, run: vi.fn() },
      { label: 'Last', run },
    ],
  ];
  render(Menu, { label: 'More', groups });
  await user.keyboard('{Tab}{Enter}');
  await vi.waitFor(() => expect(screen.getByRole('menuitem', { name: 'First' })).toHaveFocus());
  await user.keyboard('{ArrowDown}{Enter}');
  expect(run).toHaveBeenCalledOnce();
  expect(screen.getByRole('button', { name: 'More' })).toHaveFocus();
});

test('the focus goes to what is nearest when its element goes, and never to another button', async () => {
  const row = (name) => `<li id="${name}"><button>Delete ${name}</button><button>Edit</button></li>`;
  const main = document.body.appendChild(document.createElement('main'));
  onTestFinished(() => main.remove());
  main.innerHTML = `<ul>${row('a')}${row('b')}</ul><button>Delete all</button>`;
  const [a, b] = screen.getAllByRole('listitem');
  screen.getByText('Delete a').focus();
  b.after(a);
  await vi.waitFor(() => expect(screen.getByText('Delete a')).toHaveFocus());
  a.after(b);
  screen.getByText('Delete b').focus();
  screen.getByText('Delete a').focus();
  a.remove();
  await vi.waitFor(() => expect(b).toHaveFocus());
  await user.tab();
  expect(screen.getByText('Delete b')).toHaveFocus();
  expect(b).not.toHaveAttribute('tabindex');

  const returnFocus = markFocus();
  screen.getByText('Delete all').focus();
  main.querySelector('ul').remove();
  returnFocus();
  expect(main).toHaveFocus();
});

test('the focus waits beside a control that is disabled, and comes back unless the user has moved on', async () => {
  const main = document.body.appendChild(document.createElement('main'));
  onTestFinished(() => main.remove());
  main.innerHTML = '<p><button>Back</button><button>Next</button></p>';
  const [back, next] = screen.getAllByRole<HTMLButtonElement>('button');
  next.focus();
  next.disabled = true;
  await vi.waitFor(() => expect(next.parentElement).toHaveFocus());
  next.disabled = false;
  await vi.waitFor(() => expect(next).toHaveFocus());

  next.disabled = true;
  await vi.waitFor(() => expect(next.parentElement).toHaveFocus());
  await user.tab();
  next.disabled = false;
  await Promise.resolve();
  expect(back).toHaveFocus();
});

test('tabs wrap around with the arrow keys', async () => {
  const children = createRawSnippet(() => ({ render: () => '<p>Panel</p>' }));
  render(Tabs, {
    label: 'Kinds',
    tabs: ['one', 'two', 'three'].map((label) => ({ label, value: label })),
    value: 'one',
    children,
  });
  await user.keyboard('{Tab}{ArrowLeft}');
  expect(screen.getByRole('tab', { selected: true })).toHaveFocus();
  expect(screen.getByRole('tabpanel')).toHaveAccessibleName('three');
});

test('shortcuts tell undo from redo, and take a symbol with or without Shift', () => {
  const press = (init) => new KeyboardEvent('keydown', init);
  expect(matchesShortcut(press({ key: 'Z', ctrlKey: true, shiftKey: true }), 'mod+z')).toBe(false);
  expect(matchesShortcut(press({ key: 'Z', metaKey: true, shiftKey: true }), 'mod+shift+z')).toBe(true);
  expect(matchesShortcut(press({ key: '?', shiftKey: true }), '?')).toBe(true);
});
