// The child's side: opening the device, and the lifetime of its objects.

package vulkan

import (
	"bytes"
	"slices"

	"github.com/spirea-gpu/spirea/internal/testing/driver"
)

// shaderExtensions holds the extensions that add to SPIR-V and are not in Vulkan 1.4, with the structure of features
// that each has, if any. Those that the device offers are enabled.
var shaderExtensions = map[string]structureType{
	"VK_EXT_shader_atomic_float":                  1000260000,
	"VK_EXT_shader_atomic_float2":                 1000273000,
	"VK_EXT_shader_image_atomic_int64":            1000234000,
	"VK_EXT_shader_replicated_composites":         1000564000,
	"VK_EXT_shader_subgroup_ballot":               0,
	"VK_EXT_shader_subgroup_vote":                 0,
	"VK_KHR_compute_shader_derivatives":           1000201000,
	"VK_KHR_shader_bfloat16":                      1000141000,
	"VK_KHR_shader_clock":                         1000181000,
	"VK_KHR_shader_fma":                           1000579000,
	"VK_KHR_shader_maximal_reconvergence":         1000434000,
	"VK_KHR_shader_quad_control":                  1000235000,
	"VK_KHR_shader_relaxed_extended_instruction":  1000558000,
	"VK_KHR_shader_subgroup_uniform_control_flow": 1000323000,
	"VK_KHR_shader_untyped_pointers":              1000387000,
	"VK_KHR_workgroup_memory_explicit_layout":     1000336000,
}

type device struct {
	driver.Library
	id, queue handle
	owned     []func() // destroys what the current request has made
}

// opened is the child's device, from its first request on.
var opened *device

func open(loader string) *device {
	d := &device{Library: driver.Open(loader)}
	var instance, physical handle
	application := applicationInfo{header: header{kind: typeApplication}, apiVersion: version14}
	d.Must("vkCreateInstance", &instanceInfo{header: header{kind: typeInstance}, application: &application}, nil, &instance)
	// The code that lavapipe generates for 16-bit floats looks for functions of these among the global symbols.
	// They are opened after the driver, so that they are the copies that it has loaded.
	driver.Open("libm.so.6")
	driver.Open("libgcc_s.so.1")
	d.Must("vkEnumeratePhysicalDevices", instance, new(uint32(1)), &physical)

	extensions, all := d.offered(physical)
	queue := queueInfo{header: header{kind: typeDeviceQueue}, priorities: listOf[float32](1)}
	info := deviceInfo{header: header{typeDevice, all}, queues: listOf(queue).flagged(), extensions: listOf(extensions...)}
	d.Must("vkCreateDevice", physical, &info, nil, &d.id)
	d.Call("vkGetDeviceQueue", d.id, 0, 0, &d.queue)
	return d
}

// offered returns the shader extensions of a device, and the chain of all its features.
func (d *device) offered(physical handle) (extensions []*byte, all *features) {
	var count uint32
	d.Must("vkEnumerateDeviceExtensionProperties", physical, nil, &count, nil)
	properties := make([]extensionProperties, count)
	d.Must("vkEnumerateDeviceExtensionProperties", physical, nil, &count, properties)

	kinds := []structureType{typeFeatures2, typeVulkan11Features, typeVulkan12Features, typeVulkan13Features, typeVulkan14Features}
	for _, p := range properties {
		name, _, _ := bytes.Cut(p.name[:], []byte{0})
		kind, wanted := shaderExtensions[string(name)]
		if wanted {
			extensions = append(extensions, driver.CString(string(name)))
		}
		if kind != 0 {
			kinds = append(kinds, kind)
		}
	}
	for _, kind := range slices.Backward(kinds) {
		all = &features{header: header{kind, all}}
	}
	d.Call("vkGetPhysicalDeviceFeatures2", physical, all)
	return extensions, all
}

// create makes an object of a class, such as "Buffer", that lasts for the request.
func (d *device) create(class string, info any) (object handle) {
	d.Must("vkCreate"+class, d.id, info, nil, &object)
	d.later("vkDestroy"+class, object)
	return object
}

func (d *device) later(destroy string, object handle) {
	d.owned = append(d.owned, func() { d.Call(destroy, d.id, object, nil) })
}

func (d *device) release() {
	for _, destroy := range slices.Backward(d.owned) {
		destroy()
	}
	d.owned = nil
}
