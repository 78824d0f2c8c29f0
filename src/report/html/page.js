// Filtering and sorting, for a page that is whole without them. It looks for:
//   #filters       the search box and the buttons, hidden until now
//   [data-kind]    what they filter; the value lists the buttons that show it
//   .members       the cases that such an item stands for, which are filtered one by one
//   #left-out      present if the page does not list every case
//   .box table     sorted by the column whose heading is pressed
//   [data-order]   cards, sorted by one of the parts that it lists as "label=selector";
//                  an empty selector means the order in which they were written
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const filters = document.getElementById("filters");
const search = filters.querySelector("[type=search]");
const collator = new Intl.Collator("en", { numeric: true });

function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/\s+/g, " ");

// The explanation of a case is left out, because it has every number in it.
function textOf(item) {
    const parts = item.matches("details") ? all("summary, .about", item) : item.children;
    return plain([...parts].map((part) => part.textContent).join(" "));
}

const membersOf = (item) => all(".members > li", item);

// What a search can find in an item: each of its members, or else the item as a whole.
function entriesOf(item) {
    const members = membersOf(item);
    if (members.length === 0)
        return [{ node: item, text: textOf(item) }];
    const heading = item.querySelector("summary").textContent;
    return members.map((node) => ({ node, text: plain(`${node.textContent} ${heading}`) }));
}

// The heading of a group does not name the member that a search has found.
function openUnlessHeadingHas(group, wanted) {
    const heading = plain(group.querySelector("summary").textContent);
    if (!wanted.every((part) => heading.includes(part)))
        group.open = true;
}

function describeResult(isSearch) {
    // A class shows each author in several sections, and is counted by its table of authors.
    const items = all("[data-kind]", document.getElementById("authors") ?? document);
    const counted = items.flatMap((item) => (membersOf(item).length > 0 ? membersOf(item) : item));
    const shown = counted.filter((node) => !node.hidden).length;
    if (isSearch && document.getElementById("left-out"))
        return `Showing ${shown} of ${counted.length}. Some cases were left out of this page; look for them in the CSV report.`;
    return shown === counted.length ? "" : `Showing ${shown} of ${counted.length}`;
}

function filter() {
    const phrase = plain(search.value).trim();
    const kind = filters.querySelector(":checked").value;
    const items = all("[data-kind]");
    const entries = items.map(entriesOf);
    // The words are looked for one by one only if nothing has them all together.
    const wanted = entries.flat().some(({ text }) => text.includes(phrase)) ? [phrase] : phrase.split(" ");
    items.forEach((item, i) => {
        const ofKind = !kind || item.dataset.kind.split(" ").includes(kind);
        for (const { node, text } of entries[i])
            node.hidden = !ofKind || !wanted.every((part) => text.includes(part));
        item.hidden = entries[i].every(({ node }) => node.hidden);
        if (!item.hidden && membersOf(item).length > 0)
            openUnlessHeadingHas(item, wanted);
    });
    for (const section of all("section"))
        section.hidden = all("[data-kind]", section).length > 0 &&
            !section.querySelector("[data-kind]:not([hidden])");
    filters.querySelector("output").textContent = describeResult(phrase !== "");
}

// Puts the children of PARENT in order of KEY, which gives a number or a text.
function sort(parent, key, direction) {
    const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));
    const keyed = [...parent.children].map((child) => ({ child, key: key(child) }));
    keyed.sort((a, b) => direction * compare(a.key, b.key));
    parent.replaceChildren(...keyed.map(({ child }) => child));
}

function makeSortable(heading) {
    const table = heading.closest("table");
    const key = (row) => {
        const cell = row.cells[heading.cellIndex];
        const text = cell.dataset.key ? `${cell.dataset.key} ${cell.textContent}` : cell.textContent;
        return heading.matches(".n") ? parseFloat(text.replaceAll(",", "")) : text;
    };
    const onclick = () => {
        const ascending = heading.getAttribute("aria-sort") !== "ascending";
        table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
        heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
        sort(table.tBodies[0], key, ascending ? 1 : -1);
    };
    heading.append(element("button", { type: "button", onclick }, ...heading.childNodes));
}

function makeOrderable(cards) {
    const choices = cards.dataset.order.split(",").map((choice) => new Option(...choice.split("=")));
    const menu = element("select", {}, ...choices);
    const written = new Map([...cards.children].map((card, i) => [card, i]));
    const key = (card) => (menu.value ? card.querySelector(menu.value).textContent : written.get(card));
    menu.onchange = () => sort(cards, key, 1);
    if (cards.children.length > 1)
        cards.parentNode.prepend(element("label", { className: "order" }, "Sort by", menu));
}

// A link must lead somewhere, even if what it names is folded or filtered away.
function reveal(hash) {
    const target = document.getElementById(hash.slice(1));
    if (target?.closest("[hidden]")) {
        search.value = "";
        filters.querySelector("[type=radio]").checked = true;
        filter();
    }
    if (target?.matches("details"))
        target.open = true;
}

function followControls() {
    if (search.value || filters.querySelector(":checked").value)
        filter();
    for (const menu of all(".order select"))
        if (menu.value)
            menu.onchange();
}

function unfoldForPrinting() {
    const folded = all("details:not([open])");
    folded.forEach((card) => (card.open = true));
    addEventListener("afterprint", () => folded.forEach((card) => (card.open = false)), { once: true });
}

filters.hidden = false;
filters.addEventListener("input", filter);
all(".box thead th:not([title])").forEach(makeSortable);
all("[data-order]").forEach(makeOrderable);
addEventListener("click", (event) => reveal(event.target.closest("a")?.hash ?? ""));
addEventListener("beforeprint", unfoldForPrinting);
// After Back, the browser restores the controls just after this event, and does not tell the page.
addEventListener("pageshow", () => setTimeout(followControls));
reveal(location.hash);
