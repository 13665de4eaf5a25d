"""browser-use: an agent that holds a browser."""

from dataclasses import replace

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Draft, Feed, Profile
from agentic_guard.analysis.scene import Reader
from agentic_guard.interpret.values import Call

_FIX = (
    "browser-use has no approval option. Limit the browser with `allowed_domains`, "
    "and give it no profile that is logged in."
)


class BrowserUse(Reader):
    framework = "browser-use"

    def see(self, call: Call) -> None:
        if call.package != "browser_use":
            return
        if shapes.is_constructor(call, "Agent"):
            self.add(call, None, self._describe)
        elif call.leaf in ("run", "run_sync"):
            for draft in self.agents(call.receiver):
                self.scene.ran(call, draft)

    def _describe(self, draft: Draft, profile: Profile) -> None:
        call = draft.call
        profile.tools += [replace(tool, fix=_FIX) for tool in toolbox.from_library(self.scene.taxonomy, call) or ()]
        profile.feeds += [Feed(draft.context, task, call.site) for task in shapes.setting(call, 0, "task")]
        for key in ("override_system_message", "extend_system_message"):
            for text in shapes.setting(call, key):
                profile.prompt(draft.context, text, call.place(key))
