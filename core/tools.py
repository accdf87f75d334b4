"""The built-in tools that rules single out."""

SPAWNING_TOOLS = ("Task", "Agent", "Workflow")
ASKING_TOOLS = ("AskUserQuestion", "ExitPlanMode")
EDITING_TOOLS = ("Edit", "Write", "MultiEdit", "NotebookEdit")
INSTANT_TOOLS = ("Read", "Edit", "Write")
