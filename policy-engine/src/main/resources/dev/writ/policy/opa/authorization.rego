# Guards one OPA server. Writ fills in the two constants each time that it starts one.
package system.authz

import rego.v1

# The reason tells Writ that it is this server, and no other program, that has the port.
default allow := {"allowed": false, "reason": "SERVER_NAME"}

allow if {
	input.method == "POST"
	input.path == ["v1", "data", "writ", "decision"]

	# Any other parameter could turn on a trace, which would show the policy.
	input.params == {"strict-builtin-errors": ["true"]}
	crypto.sha256(input.identity) == "TOKEN_DIGEST"
}
