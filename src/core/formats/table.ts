import type { Renderer } from './render';
import { changeSections, changeSummary, sinceLastRunSection } from './sections/changes';
import { clientSection, eachEntryOnce } from './sections/clients';
import { serverSection } from './sections/costs';
import { findingSection } from './sections/findings';
import { basisSection, summarySection } from './sections/summary';
import { toolSections } from './sections/tools';
import { troubleSections } from './sections/trouble';
import { printForTerminal } from './terminal';

/** The conclusion comes last, where the prompt leaves it on screen. */
export const renderer: Renderer = {
  report(whole, options) {
    const report = eachEntryOnce(whole);
    return printForTerminal(
      [
        clientSection(report),
        serverSection(report),
        ...toolSections(report, options),
        ...(options.diff ? changeSections(options.diff, options) : [sinceLastRunSection(report, options)]),
        findingSection(whole, options),
        ...troubleSections(whole),
        summarySection(whole, options),
        basisSection(whole),
      ],
      options,
    );
  },
  diff: (diff, options) =>
    printForTerminal([...changeSections(diff, options), changeSummary(diff, options)], options),
};
