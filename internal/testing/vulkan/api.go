// The structures and constants of vulkan_core.h that a dispatch needs. Go lays these structs out as C does.

package vulkan

import "github.com/spirea-gpu/spirea/internal/testing/driver"

type handle = driver.Handle

// A structureType is a VkStructureType.
type structureType uint32

const (
	typeApplication         structureType = 0
	typeInstance            structureType = 1
	typeDeviceQueue         structureType = 2
	typeDevice              structureType = 3
	typeSubmit              structureType = 4
	typeMemoryAllocate      structureType = 5
	typeBuffer              structureType = 12
	typeBufferView          structureType = 13
	typeShaderModule        structureType = 16
	typeShaderStage         structureType = 18
	typeComputePipeline     structureType = 29
	typePipelineLayout      structureType = 30
	typeDescriptorSetLayout structureType = 32
	typeDescriptorPool      structureType = 33
	typeDescriptorSet       structureType = 34
	typeWriteDescriptorSet  structureType = 35
	typeCommandPool         structureType = 39
	typeCommandBuffer       structureType = 40
	typeCommandBufferBegin  structureType = 42
	typeMemoryBarrier       structureType = 46
	typeVulkan11Features    structureType = 49
	typeVulkan12Features    structureType = 51
	typeVulkan13Features    structureType = 53
	typeVulkan14Features    structureType = 55
	typeFeatures2           structureType = 1000059000
)

const (
	version14         = 1<<22 | 4<<12
	wholeSize         = ^uint64(0)
	stageCompute      = 0x20
	bindPointCompute  = 1
	usageAnyBuffer    = 0x4 | 0x8 | 0x10 | 0x20 // uniform and storage, of texels and plain
	pipelineCompute   = 0x800
	pipelineHost      = 0x4000
	accessShaderWrite = 0x40
	accessHostRead    = 0x2000
)

// A header starts every structure that has a type.
type header struct {
	kind structureType
	next *features
}

// A list is a count and the pointer that follows it, where the count starts at a multiple of eight bytes.
type list[T any] struct {
	count uint32
	first *T
}

// A flaggedList is a list that comes after a field of four bytes, which is flags in all of these structures.
type flaggedList[T any] struct {
	flags, count uint32
	first        *T
}

func listOf[T any](items ...T) list[T] {
	if len(items) == 0 {
		return list[T]{}
	}
	return list[T]{uint32(len(items)), &items[0]}
}

func (l list[T]) flagged() flaggedList[T] { return flaggedList[T]{0, l.count, l.first} }

// features has room for any structure of features, each of which is a row of booleans.
type features struct {
	header
	enabled [64]uint32
}

type extensionProperties struct {
	name    [256]byte
	version uint32
}

type applicationInfo struct {
	header
	name                      *byte
	version                   uint32
	engine                    *byte
	engineVersion, apiVersion uint32
}

type instanceInfo struct {
	header
	flags              uint32
	application        *applicationInfo
	layers, extensions list[*byte]
}

type queueInfo struct {
	header
	flags, family uint32
	priorities    list[float32]
}

type deviceInfo struct {
	header
	queues             flaggedList[queueInfo]
	layers, extensions list[*byte]
	features           uintptr
}

type bufferInfo struct {
	header
	flags          uint32
	size           uint64
	usage, sharing uint32
	families       list[uint32]
}

type memoryRequirements struct {
	size, alignment uint64
	types           uint32
}

type memoryInfo struct {
	header
	size       uint64
	memoryType uint32
}

type bufferViewInfo struct {
	header
	flags        uint32
	buffer       handle
	format       Format
	offset, size uint64
}

type layoutBinding struct {
	number        uint32
	kind          descriptorType
	count, stages uint32
	samplers      *handle
}

type setLayoutInfo struct {
	header
	bindings flaggedList[layoutBinding]
}

type poolSize struct {
	kind  descriptorType
	count uint32
}

type descriptorPoolInfo struct {
	header
	flags, maxSets uint32
	sizes          list[poolSize]
}

type descriptorSetInfo struct {
	header
	pool    handle
	layouts list[handle]
}

type bufferRange struct {
	buffer       handle
	offset, size uint64
}

type descriptorWrite struct {
	header
	set                     handle
	binding, element, count uint32
	kind                    descriptorType
	images                  uintptr
	buffers                 *bufferRange
	views                   *handle
}

type pushRange struct{ stages, offset, size uint32 }

type pipelineLayoutInfo struct {
	header
	sets   flaggedList[handle]
	pushes list[pushRange]
}

type shaderModuleInfo struct {
	header
	flags uint32
	size  uint64
	code  *byte
}

type specializationEntry struct {
	id, offset uint32
	size       uint64
}

type specializationInfo struct {
	entries list[specializationEntry]
	size    uint64
	data    *uint32
}

type stageInfo struct {
	header
	flags, stage   uint32
	module         handle
	name           *byte
	specialization *specializationInfo
}

type pipelineInfo struct {
	header
	flags        uint32
	stage        stageInfo
	layout, base handle
	baseIndex    int32
}

type commandPoolInfo struct {
	header
	flags, family uint32
}

type commandBufferInfo struct {
	header
	pool         handle
	level, count uint32
}

type beginInfo struct {
	header
	flags       uint32
	inheritance uintptr
}

type memoryBarrier struct {
	header
	from, to uint32
}

type submitInfo struct {
	header
	waits             list[handle]
	waitStages        *uint32
	commands, signals list[handle]
}
