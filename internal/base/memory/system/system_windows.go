package system

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// ofSystem returns the physical memory, or 0.
func ofSystem() uint64 {
	var kilobytes uint64
	installed := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetPhysicallyInstalledSystemMemory")
	_, _, _ = installed.Call(uintptr(unsafe.Pointer(&kilobytes))) // A failure leaves it 0.
	return kilobytes << 10
}
