"""The pygame window: its loop, input, panels and dialogs."""
