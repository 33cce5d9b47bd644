"""The measures that go by the is-a hierarchy alone."""
