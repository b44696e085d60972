// In Explore: the Run button of an intrinsic that the simulator knows or a GPU can run, and the lessons that use it.

import { type Child, fill, h, latest, prose } from "../dom";
import { GpuPanel, onTarget } from "../gpu/panel";
import { addStyles, type Bridge, type Guest, Host, siteFile } from "../host";
import { setDefaults } from "../recorded";
import { Simulator } from "../simulator/worker";
import { type Ptx, version } from "../workbench/answers";
import { type Probed, results } from "./results";

interface Taught {
  id: string;
  title: string;
  llvm: number;
  sm: string;
  ptx: Ptx;
  calls: string[];
}

interface Index {
  runnable: string[];
  lessons: Taught[];
}

const SHOWN_LESSONS = 3;
const HINT = "A number; a list such as `1, 2, 3`, which repeats over the lanes; or `lane`, `lane*4+1`.";

let fetched: Promise<Index> | undefined;

function index(): Promise<Index> {
  const none = (): Index => {
    fetched = undefined;
    return { runnable: [], lessons: [] };
  };
  return (fetched ??= fetch(siteFile("lab-index.json")).then((response) => response.json() as Promise<Index>).catch(none));
}

function lessonLink({ id, title, llvm, sm, ptx }: Taught): Child {
  return h("a", { href: `#v=1&view=lab&llvm=${llvm}&sm=${sm}&ptx=${version(ptx)}&lab.lesson=${id}` }, title);
}

export async function mount(element: HTMLElement, bridge: Bridge): Promise<Guest> {
  const [{ runnable, lessons }] = await Promise.all([index(), addStyles(import.meta.url)]);
  const [host, simulator] = [new Host(bridge), new Simulator(bridge)];
  const [head, form, output] = [h("div", { class: "offer" }), h("div", { class: "values" }), h("div", { role: "status" })];
  const tools = h("div", { class: "bar" });
  const panel = h("section", { id: "run", class: "panel", "aria-label": "A run in the simulator" }, tools, form, output);
  const gpu = new GpuPanel(host, () => "Its answer is above.");
  fill(element, head, panel, gpu.element);

  function input({ name, kind, value }: Probed["inputs"][number]): Child {
    const oninput = (): void => host.change({ [`lab.in.${name}`]: field.value }, "keystroke");
    const field = h("input", { type: "text", value, spellcheck: "false", "aria-label": `Value of ${name}`, oninput });
    return h("label", {}, h("span", { class: "term" }, name), field, h("span", { class: "label" }, kind));
  }

  function forget(): void {
    gpu.show(null);
    setDefaults({});
  }

  const run = latest<URLSearchParams>(async (link, isCurrent) => {
    const title = h("h2", {}, "In the simulator");
    fill(tools, title);
    try {
      const probed = await simulator.run<Probed>("probe", link);
      if (!isCurrent() || panel.hidden) return;
      const { inputs, ir, launch, lanes } = probed;
      // A list would give the call more lanes than it has.
      setDefaults(Object.fromEntries(inputs.map(({ name, value }) => [`lab.in.${name}`, lanes > 1 ? value : value.replace(/,.*/, "")])));
      gpu.show({ module: onTarget(host, ir), launch: JSON.stringify(launch), buffers: (result) => results({ ...probed, result: { ...result, diagnostics: [] } }) });
      const debug = (): void => host.change({ view: "lab", "lab.run": null, "lab.lesson": "own", "lab.ir": ir, "lab.launch": JSON.stringify(launch) });
      fill(tools, title, h("button", { class: "quiet", onclick: debug }, "Open in the Lab"));
      if (!form.contains(document.activeElement)) fill(form, inputs.map(input), inputs.length > 0 && h("p", { class: "readout" }, prose(HINT)));
      fill(output, results(probed));
    } catch (message) {
      forget();
      fill(form);
      fill(output, h("p", { class: "callout warn" }, "Nothing was run: ", prose(String(message))));
    }
  });

  let [subject, offered, asked] = ["", "", ""];
  return {
    show(fragment) {
      host.arrive(fragment);
      // What is offered does not depend on the operands.
      const last = subject;
      subject = fragment.replace(/&arg\.[^&]*/g, "");
      if (subject === last && panel.hidden) return;
      const name = host.get("name") ?? "";
      const [isKnown, taught] = [runnable.includes(name) || host.facts().has_plain_values, lessons.filter(({ calls }) => calls.includes(name))];
      const isOpen = isKnown && host.isOn("lab.run");
      if (offered !== `${name} ${isKnown} ${isOpen}`) {
        offered = `${name} ${isKnown} ${isOpen}`;
        const onclick = (): void => host.change({ "lab.run": isOpen ? null : "1" });
        fill(head,
          isKnown && h("button", { "data-key": "run", "aria-expanded": String(isOpen), onclick }, "Run"),
          taught.length > 0 && [h("span", { class: "label" }, "Lessons"), taught.slice(0, SHOWN_LESSONS).map(lessonLink)],
        );
        fill(form);
        fill(output, h("p", { class: "empty" }, "Loading the simulator…"));
        forget();
        panel.hidden = !isOpen;
      }
      const link = new URLSearchParams(host.link);
      link.delete("q");
      if (isOpen && asked !== String(link)) run(link);
      asked = String(link);
    },
    stop() {
      simulator.stop();
      forget();
    },
  };
}
