import pytest

pytest.register_assert_rewrite("harness.endpoint", "harness.guarding", "harness.suite")
