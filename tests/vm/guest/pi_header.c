// SPDX-License-Identifier: GPL-2.0
/*
 * A Pi 5's header for a PC's kernel, below the real gpiolib and spidev.
 *
 * The far ends of its wires are files in /sys/kernel/debug/pi_header:
 *
 *   driven    has a bit set for each pin that is an output
 *   high      has a bit set for each output that is high
 *   grounded  takes a bit for each pin that a button shorts to ground
 *   spi       gives the last transfer's rate, and its bytes in hex
 */
#include <linux/debugfs.h>
#include <linux/gpio/driver.h>
#include <linux/module.h>
#include <linux/pinctrl/pinconf-generic.h>
#include <linux/platform_device.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>
#include <linux/spi/spi.h>

#define NAME "pi_header"
#define PINS 28

static unsigned long driven;
static unsigned long high;
static unsigned long grounded;
static unsigned long pulled_up;

static DEFINE_MUTEX(frame_lock);
static u8 frame[65536];
static unsigned int frame_length;
static unsigned int frame_hertz;

static struct platform_device *header;
static struct dentry *wires;

static int pin_direction(struct gpio_chip *chip, unsigned int pin)
{
	return test_bit(pin, &driven) ? GPIO_LINE_DIRECTION_OUT : GPIO_LINE_DIRECTION_IN;
}

/* An input that nobody has pulled up reads low, so a forgotten pull-up shows as a stuck button. */
static int pin_get(struct gpio_chip *chip, unsigned int pin)
{
	if (test_bit(pin, &driven))
		return test_bit(pin, &high);
	return test_bit(pin, &pulled_up) && !test_bit(pin, &grounded);
}

static void pin_set(struct gpio_chip *chip, unsigned int pin, int level)
{
	assign_bit(pin, &high, level);
}

static int pin_as_input(struct gpio_chip *chip, unsigned int pin)
{
	clear_bit(pin, &driven);
	clear_bit(pin, &high);
	return 0;
}

static int pin_as_output(struct gpio_chip *chip, unsigned int pin, int level)
{
	pin_set(chip, pin, level);
	set_bit(pin, &driven);
	return 0;
}

static int pin_configure(struct gpio_chip *chip, unsigned int pin, unsigned long config)
{
	switch (pinconf_to_config_param(config)) {
	case PIN_CONFIG_BIAS_PULL_UP:
		set_bit(pin, &pulled_up);
		return 0;
	case PIN_CONFIG_BIAS_PULL_DOWN:
	case PIN_CONFIG_BIAS_DISABLE:
		clear_bit(pin, &pulled_up);
		return 0;
	default:
		return -ENOTSUPP;
	}
}

/* A Pi makes a pin an input again when its user lets go of it. */
static void pin_free(struct gpio_chip *chip, unsigned int pin)
{
	pin_as_input(chip, pin);
}

static int add_pins(struct device *device)
{
	struct gpio_chip *chip = devm_kzalloc(device, sizeof(*chip), GFP_KERNEL);

	if (!chip)
		return -ENOMEM;
	chip->label = "pinctrl-rp1";
	chip->parent = device;
	chip->owner = THIS_MODULE;
	chip->base = -1;
	chip->ngpio = PINS;
	chip->get_direction = pin_direction;
	chip->direction_input = pin_as_input;
	chip->direction_output = pin_as_output;
	chip->get = pin_get;
	chip->set = pin_set;
	chip->set_config = pin_configure;
	chip->free = pin_free;
	return devm_gpiochip_add_data(device, chip, NULL);
}

static int keep_frame(struct spi_controller *bus, struct spi_device *chain,
		      struct spi_transfer *transfer)
{
	if (!transfer->tx_buf || transfer->len > sizeof(frame))
		return -EINVAL;
	mutex_lock(&frame_lock);
	memcpy(frame, transfer->tx_buf, transfer->len);
	frame_length = transfer->len;
	frame_hertz = transfer->speed_hz;
	mutex_unlock(&frame_lock);
	return 0;
}

static int frame_show(struct seq_file *file, void *unused)
{
	unsigned int index;

	mutex_lock(&frame_lock);
	seq_printf(file, "%u ", frame_hertz);
	for (index = 0; index < frame_length; index++)
		seq_printf(file, "%02x", frame[index]);
	mutex_unlock(&frame_lock);
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(frame);

static int add_bus(struct device *device)
{
	/* spidev binds only to the parts that it lists, and this is one of them. */
	struct spi_board_info chain = { .modalias = "dh2228fv", .max_speed_hz = 125000000 };
	struct spi_controller *bus = devm_spi_alloc_master(device, 0);
	int error;

	if (!bus)
		return -ENOMEM;
	bus->bus_num = 0;
	bus->num_chipselect = 1;
	bus->mode_bits = SPI_CPOL | SPI_CPHA | SPI_CS_HIGH;
	bus->transfer_one = keep_frame;
	error = devm_spi_register_controller(device, bus);
	if (error)
		return error;
	return spi_new_device(bus, &chain) ? 0 : -ENODEV;
}

static int header_probe(struct platform_device *found)
{
	int error = add_pins(&found->dev);

	return error ? error : add_bus(&found->dev);
}

static struct platform_driver header_driver = {
	.driver.name = NAME,
	.probe = header_probe,
};

/* gpiozero will not work until it has read a board's revision. This is a Pi 5's. */
static int revision_show(struct seq_file *file, void *unused)
{
	__be32 revision = cpu_to_be32(0xd04170);

	return seq_write(file, &revision, sizeof(revision));
}

static int __init header_init(void)
{
	struct proc_dir_entry *tree = proc_mkdir("device-tree", NULL);

	proc_create_single("linux,revision", 0444, proc_mkdir("system", tree), revision_show);
	wires = debugfs_create_dir(NAME, NULL);
	debugfs_create_ulong("driven", 0400, wires, &driven);
	debugfs_create_ulong("high", 0400, wires, &high);
	debugfs_create_ulong("grounded", 0600, wires, &grounded);
	debugfs_create_file("spi", 0400, wires, NULL, &frame_fops);
	header = platform_device_register_simple(NAME, PLATFORM_DEVID_NONE, NULL, 0);
	if (IS_ERR(header))
		return PTR_ERR(header);
	return platform_driver_register(&header_driver);
}
module_init(header_init);

MODULE_DESCRIPTION("A Raspberry Pi's GPIO and SPI, for tablectl's tests");
/* The kernel lends gpiolib and SPI only to modules that say this. */
MODULE_LICENSE("GPL");
