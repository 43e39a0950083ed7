// A Vulkan driver for a discrete GPU: Mesa's software one, in which the call named by BROKEN_CALL
// reports a lost device.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void *Lookup(void *owner, const char *name);
typedef void Describe(void *gpu, char *properties);

// Where VkPhysicalDeviceProperties has its fields.
enum { TYPE_AT = 16, NAME_AT = 20, DISCRETE_GPU = 2, DEVICE_LOST = -4 };

static Lookup *device_lookup;
static Describe *describe;

static void *mesa(const char *name) {
    return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name);
}

static int broken(void) {
    fputs("the broken call was made\n", stderr);
    return DEVICE_LOST;
}

static void describe_as_discrete(void *gpu, char *properties) {
    describe(gpu, properties);
    *(int *)(properties + TYPE_AT) = DISCRETE_GPU;
    strcpy(properties + NAME_AT, "Broken GPU");
}

static void *look_up_in_device(void *device, const char *name) {
    return strcmp(name, getenv("BROKEN_CALL")) ? device_lookup(device, name) : broken;
}

void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    void *found = ((Lookup *)mesa("vk_icdGetInstanceProcAddr"))(instance, name);
    if (found && !strcmp(name, "vkGetDeviceProcAddr")) {
        device_lookup = found;
        return look_up_in_device;
    }
    if (found && !strcmp(name, "vkGetPhysicalDeviceProperties")) {
        describe = found;
        return describe_as_discrete;
    }
    return strcmp(name, getenv("BROKEN_CALL")) ? found : broken;
}

int vk_icdNegotiateLoaderICDInterfaceVersion(unsigned *version) {
    return ((int (*)(unsigned *))mesa("vk_icdNegotiateLoaderICDInterfaceVersion"))(version);
}
