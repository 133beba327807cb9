package writ.mistakes_test

import data.writ.mistakes

# The only test that reads the real data.yaml. Each mistake fails as a case named after it.
test_data_yaml_has_no_mistakes[finding] if {
	some finding in (mistakes.found | {"was read"})
	finding == "was read"
}
