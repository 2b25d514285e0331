package module

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
	"github.com/spirea-gpu/spirea/internal/triple"
)

// Needs is what a device must have to take a module.
type Needs struct {
	Version      spec.Version
	Capabilities []spec.Capability // in the order of their numbers
	Extensions   spec.ExtensionSet
}

// A way is one means of meeting a requirement. It depends on the target alone, never on what else
// the module holds, so the order of the workers cannot change it.
type way struct {
	cost         cost
	version      spec.Version
	capabilities []spec.Capability
	extensions   []spec.Extension // if cost is extensionOff, only the one that is off
}

// cost ranks ways, from the best.
type cost uint8

const (
	free cost = iota
	byCapability
	byExtension
	byVersion
	extensionOff
	versionTooLow
	wrongBase
)

// Need records what a requirement asks for, or fails with subject as the cause.
func (w *Writer) Need(subject string, requirement *spec.Requirement) {
	if requirement.Since != spec.V10 || requirement.Capabilities != nil {
		w.take(subject, w.wayTo(requirement))
	}
}

// Require records a capability that the grammar does not ask for, or fails with subject as the cause.
func (w *Writer) Require(subject string, c spec.Capability) {
	if !w.known.capabilities[c] {
		w.take(subject, w.wayToCapability(c))
		remember(&w.known.capabilities, c, true)
	}
}

// Use records an extension that has no capability, or fails with subject as the cause.
func (w *Writer) Use(subject string, e spec.Extension) {
	w.Need(subject, &spec.Requirement{Since: spec.Never, Extensions: []spec.Extension{e}})
}

// Allows reports whether a module for t may use what has this requirement.
func (t *Target) Allows(requirement *spec.Requirement) bool {
	return t.wayTo(requirement).cost <= byVersion
}

// Offers is Allows for a hint, which is not worth a higher version than the user asked for.
func (t *Target) Offers(requirement *spec.Requirement) bool {
	return t.wayTo(requirement).cost <= byExtension
}

// Can reports whether a module for t may declare c.
func (t *Target) Can(c spec.Capability) bool { return t.wayToCapability(c).cost <= byVersion }

func (w *Writer) take(subject string, chosen way) {
	switch chosen.cost {
	case extensionOff:
		e := diag.Errorf(w.Pos, "%s requires the following SPIR-V extension: %s", subject, chosen.extensions[0])
		e.Extension = chosen.extensions[0].String()
		e.Raise()
	case versionTooLow:
		e := diag.Errorf(w.Pos, "%s requires SPIR-V %s, and the target allows only %s", subject, chosen.version, w.Ceiling)
		if w.Base == spec.CapabilityShader {
			e.WithRemedy("compile for vulkan%s or later", triple.VulkanFor(chosen.version)).Raise()
		}
		e.WithRemedy("compile for SPIR-V %s or later", chosen.version).Raise()
	case wrongBase:
		w.Fail("%s is not available in a module with the %s capability", subject, w.Base)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.needs.Version = max(w.needs.Version, chosen.version)
	for _, e := range chosen.extensions {
		w.needs.Extensions.Add(e)
	}
	for _, c := range chosen.capabilities {
		if i, found := slices.BinarySearch(w.needs.Capabilities, c); !found {
			w.needs.Capabilities = slices.Insert(w.needs.Capabilities, i, c)
		}
	}
}

func (t *Target) wayTo(requirement *spec.Requirement) way {
	best := way{}
	for i, c := range requirement.Capabilities {
		if next := t.wayToCapability(c); i == 0 || next.cost < best.cost || next.cost == best.cost && c == t.Preferred && c != 0 {
			best = next
		}
	}
	if best.cost == byExtension && requirement.Extensions == nil && best.capabilities[0].Info().Since == requirement.Since {
		return best // The grammar names the extension only on the capability that came with it.
	}
	return best.and(t.wayToDefinition(requirement))
}

func (t *Target) wayToCapability(c spec.Capability) way {
	other := spec.CapabilityShader
	if t.Base == other {
		other = spec.CapabilityKernel
	}
	switch {
	case c.Implies(other), t.Base == spec.CapabilityShader && c.Implies(spec.CapabilityAddresses):
		return way{cost: wrongBase}
	case t.Base.Implies(c), c == spec.CapabilityAddresses:
		return way{capabilities: []spec.Capability{c}}
	}
	row := c.Info()
	chosen := way{cost: byCapability, capabilities: []spec.Capability{c}}.and(t.wayToDefinition(&row.Requirement))
	for _, implied := range row.Capabilities {
		if c == spec.CapabilityRayTraversalPrimitiveCullingKHR && implied == spec.CapabilityRayTracingKHR {
			continue // Vulkan grants it with ray queries alone.
		}
		chosen = chosen.and(t.wayToCapability(implied))
	}
	return chosen
}

// wayToDefinition finds the version or the extension that defines something.
func (t *Target) wayToDefinition(requirement *spec.Requirement) way {
	since, extensions := requirement.Since, requirement.Extensions
	if since <= t.Floor || since == spec.Never && extensions == nil {
		return way{}
	}
	for _, e := range extensions {
		if enabled, ok := t.Extensions.Find(e); ok {
			if !slices.Contains(extensions, enabled) { // The grammar, and so the validator, knows only e.
				enabled = e
			}
			return way{cost: byExtension, extensions: []spec.Extension{enabled}}
		}
	}
	switch {
	case since <= t.Ceiling:
		return way{cost: byVersion, version: since}
	case extensions != nil:
		return way{cost: extensionOff, extensions: extensions[:1]}
	}
	return way{cost: versionTooLow, version: since}
}

// and returns the way that takes both a and b, or the one of them that is barred.
func (a way) and(b way) way {
	switch {
	case a.cost > byVersion:
		return a
	case b.cost > byVersion:
		return b
	}
	return way{max(a.cost, b.cost), max(a.version, b.version),
		slices.Concat(a.capabilities, b.capabilities), slices.Concat(a.extensions, b.extensions)}
}
