## Wrong on purpose: a test file without a test.
extends "../support/test_case.gd"
