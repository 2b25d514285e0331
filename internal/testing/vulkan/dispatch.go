// The child's side: one dispatch, from its buffers to its commands.

package vulkan

import (
	"slices"
	"unsafe"

	"github.com/spirea-gpu/spirea/internal/testing/driver"
)

func serve(r request) (contents [][]byte) {
	if opened == nil {
		opened = open(r.Loader)
	}
	d := opened
	defer d.release()
	layouts, sets := d.descriptorSets(r.Bindings)
	var mapped [][]byte
	for _, b := range r.Bindings {
		for i := range b.Contents {
			mapped = append(mapped, d.bind(sets[b.Set], b, i))
		}
	}
	info := pipelineLayoutInfo{header: header{kind: typePipelineLayout}, sets: listOf(layouts...).flagged()}
	if len(r.Push) > 0 {
		info.pushes = listOf(pushRange{stageCompute, 0, uint32(4 * len(r.Push))})
	}
	d.execute(r, d.create("PipelineLayout", &info), sets)
	for _, memory := range mapped {
		contents = append(contents, slices.Clone(memory))
	}
	return contents
}

// descriptorSets returns a layout and a set for each number up to the highest that is used.
func (d *device) descriptorSets(bindings []binding) (layouts, sets []handle) {
	members := make([][]layoutBinding, 1)
	var sizes []poolSize
	for _, b := range bindings {
		for int(b.Set) >= len(members) {
			members = append(members, nil)
		}
		count := uint32(len(b.Contents))
		members[b.Set] = append(members[b.Set], layoutBinding{number: b.Number, kind: b.Type, count: count, stages: stageCompute})
		sizes = append(sizes, poolSize{b.Type, count})
	}
	for _, set := range members {
		info := setLayoutInfo{header{kind: typeDescriptorSetLayout}, listOf(set...).flagged()}
		layouts = append(layouts, d.create("DescriptorSetLayout", &info))
	}
	pool := d.create("DescriptorPool", &descriptorPoolInfo{header{kind: typeDescriptorPool}, 0, uint32(len(layouts)), listOf(sizes...)})
	sets = make([]handle, len(layouts))
	d.Must("vkAllocateDescriptorSets", d.id, &descriptorSetInfo{header{kind: typeDescriptorSet}, pool, listOf(layouts...)}, sets)
	return layouts, sets
}

// bind makes the buffer for element i of a binding, and returns its memory.
func (d *device) bind(set handle, b binding, i int) []byte {
	buffer, memory := d.buffer(b.Contents[i])
	write := descriptorWrite{header: header{kind: typeWriteDescriptorSet}, set: set, binding: b.Number, element: uint32(i),
		count: 1, kind: b.Type, buffers: &bufferRange{buffer, 0, wholeSize}}
	if b.Format != 0 {
		write.views = new(d.create("BufferView", &bufferViewInfo{header{kind: typeBufferView}, 0, buffer, b.Format, 0, wholeSize}))
	}
	d.Call("vkUpdateDescriptorSets", d.id, 1, &write, 0, nil)
	return memory
}

// buffer takes its memory from the first type, which is lavapipe's only one, and coherent with the host.
func (d *device) buffer(content []byte) (buffer handle, mapped []byte) {
	buffer = d.create("Buffer", &bufferInfo{header: header{kind: typeBuffer}, size: uint64(len(content)), usage: usageAnyBuffer})
	var (
		needs  memoryRequirements
		memory handle
		first  *byte
	)
	d.Call("vkGetBufferMemoryRequirements", d.id, buffer, &needs)
	d.Must("vkAllocateMemory", d.id, &memoryInfo{header: header{kind: typeMemoryAllocate}, size: needs.size}, nil, &memory)
	d.later("vkFreeMemory", memory)
	d.Must("vkBindBufferMemory", d.id, buffer, memory, 0)
	d.Must("vkMapMemory", d.id, memory, 0, wholeSize, 0, &first)
	mapped = unsafe.Slice(first, len(content))
	copy(mapped, content)
	return buffer, mapped
}

func (d *device) pipeline(r request, layout handle) (pipeline handle) {
	var (
		entries []specializationEntry
		values  []uint32
	)
	for id, value := range r.Constants {
		entries, values = append(entries, specializationEntry{id, uint32(4 * len(values)), 4}), append(values, value)
	}
	constants := specializationInfo{listOf(entries...), uint64(4 * len(values)), listOf(values...).first}
	module := d.create("ShaderModule", &shaderModuleInfo{header{kind: typeShaderModule}, 0, uint64(len(r.Module)), listOf(r.Module...).first})
	stage := stageInfo{header{kind: typeShaderStage}, 0, stageCompute, module, driver.CString(r.Entry), &constants}
	d.Must("vkCreateComputePipelines", d.id, nil, 1, &pipelineInfo{header: header{kind: typeComputePipeline}, stage: stage, layout: layout}, nil, &pipeline)
	d.later("vkDestroyPipeline", pipeline)
	return pipeline
}

func (d *device) execute(r request, layout handle, sets []handle) {
	pipeline := d.pipeline(r, layout)
	pool := d.create("CommandPool", &commandPoolInfo{header: header{kind: typeCommandPool}})
	var commands handle
	d.Must("vkAllocateCommandBuffers", d.id, &commandBufferInfo{header: header{kind: typeCommandBuffer}, pool: pool, count: 1}, &commands)
	d.Must("vkBeginCommandBuffer", commands, &beginInfo{header: header{kind: typeCommandBufferBegin}})
	d.Call("vkCmdBindPipeline", commands, bindPointCompute, pipeline)
	d.Call("vkCmdBindDescriptorSets", commands, bindPointCompute, layout, 0, len(sets), sets, 0, nil)
	if len(r.Push) > 0 {
		d.Call("vkCmdPushConstants", commands, layout, stageCompute, 0, 4*len(r.Push), r.Push)
	}
	d.Call("vkCmdDispatch", commands, max(r.Groups[0], 1), max(r.Groups[1], 1), max(r.Groups[2], 1))
	written := memoryBarrier{header{kind: typeMemoryBarrier}, accessShaderWrite, accessHostRead}
	d.Call("vkCmdPipelineBarrier", commands, pipelineCompute, pipelineHost, 0, 1, &written, 0, nil, 0, nil)
	d.Must("vkEndCommandBuffer", commands)
	d.Must("vkQueueSubmit", d.queue, 1, &submitInfo{header: header{kind: typeSubmit}, commands: listOf(commands)}, nil)
	d.Must("vkQueueWaitIdle", d.queue)
}
