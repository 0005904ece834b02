import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { slug } from 'github-slugger';
import { cSidebar, jsSidebar, manualSidebar } from '../sidebar.js';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const icon = `data:image/svg+xml,${encodeURIComponent(readFileSync(path('../../web/icon.svg')))}`;
const iconLink = { rel: 'icon', href: icon };

/** The HTML that search reads. It leaves out the demos' sources, and needs no highlighting. */
function renderForSearch(text, env, md) {
  if (env.relativePath.startsWith('source/')) return '';
  const tokens = md.parse(text.replace(/^---\n[^]*?\n---\n/, ''), env);
  return md.renderer.render(tokens, { ...md.options, highlight: null }, env);
}

export default {
  title: 'Tickwire',
  description: 'An event bus and simulation core in C, compiled to WebAssembly',
  base: '/docs/',
  srcDir: 'build/pages',
  outDir: 'build/html',
  cacheDir: 'node_modules/.vitepress',
  head: [['link', iconLink]],
  markdown: {
    // The manual's links use the anchors that Markdown viewers make.
    anchor: { slugify: (heading) => slug(heading) },
    languages: ['js'],
    languageAlias: { mjs: 'js' },
    // Plain Markdown gives braces no meaning.
    attrs: { disable: true },
    config(md) {
      const { code_inline: render } = md.renderer.rules;
      md.renderer.rules.code_inline = (...args) => render(...args).replace('<code', '<code v-pre');
    },
  },
  themeConfig: {
    logo: icon,
    nav: [
      { text: 'Overview', link: '/overview' },
      { text: 'Manual', link: '/', activeMatch: '^/($|start|guides|reference|internals)' },
      { text: 'JS reference', link: '/js/', activeMatch: '^/js/' },
      { text: 'C reference', link: '/c/', activeMatch: '^/c/' },
      { text: 'Demos', link: '/../', target: '_self' },
    ],
    sidebar: { '/': manualSidebar(), '/js/': jsSidebar(), '/c/': cSidebar() },
    outline: [2, 3],
    search: {
      provider: 'local',
      options: {
        _render: renderForSearch,
        miniSearch: {
          // A name such as tw_emit_changed is one word.
          options: { tokenize: (text) => text.split(/[^\p{L}\p{N}_]+/u) },
          searchOptions: { combineWith: 'AND', fuzzy: 0.1 },
        },
      },
    },
  },
  vite: {
    logLevel: 'warn',
    server: { fs: { allow: [path('..')] } },
    // The dev server adds `head` by script, after browsers have asked for /favicon.ico.
    plugins: [{ name: 'icon', transformIndexHtml: () => [{ tag: 'link', attrs: iconLink }] }],
  },
};
