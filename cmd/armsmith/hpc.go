package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/armsmith-go/armsmith/cluster/hpc"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

type hpcFlags struct {
	dir, varsFile, keyFile string
	vars, vaults           []string
	noNetwork              bool
}

func newHPCCommand() *cobra.Command {
	var f hpcFlags
	cmd := &cobra.Command{
		Use:   "hpc CONFIG -o DIR",
		Short: "Generate a template from an azurehpc config",
		Long: `Generate a template from the config.json of azurehpc, without calling Azure.

DIR gets azuredeploy.json and azuredeploy.parameters.json, which are to be
deployed to the config's resource group. Passwords go only to the parameters
file. The config's install steps are not run.`,
		Example: `  armsmith hpc config.json -o out --var location=westeurope --var resource_group=hpc
  armsmith hpc config.json -o out --vars vars.json --ssh-key ~/.ssh/id_ed25519.pub --no-vnet
  armsmith hpc config.json -o out --vault kv=/subscriptions/ID/resourceGroups/GROUP/providers/Microsoft.KeyVault/vaults/kv`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.dir, "output", "o", "", "the `folder` to write to")
	flags.StringVar(&f.varsFile, "vars", "", "a JSON `file` with values for the config's variables")
	flags.StringArrayVar(&f.vars, "var", nil, "a value for a variable, as `NAME=VALUE`; it overrides --vars")
	flags.StringVar(&f.keyFile, "ssh-key", "", "the `file` with the public key (default <admin_user>_id_rsa.pub, here or beside the config)")
	flags.BoolVar(&f.noNetwork, "no-vnet", false, "use the virtual network as it is, instead of creating it")
	flags.StringArrayVar(&f.vaults, "vault", nil, "the full id of a key vault that secret macros name, as `NAME=ID`")
	return cmd
}

func (f *hpcFlags) run(cmd *cobra.Command, file string) error {
	if f.dir == "" {
		return usageErrorf("give the folder to write to with -o")
	}
	if err := keepInputs(f.dir, file, f.varsFile, f.keyFile); err != nil {
		return err
	}
	vaults, err := assignments("--vault", "NAME=ID", f.vaults)
	if err != nil {
		return err
	}
	variables, err := f.variables()
	if err != nil {
		return err
	}
	config, err := hpc.Load(file, hpc.ParseOptions{Variables: variables})
	if err != nil {
		return err
	}
	key, err := f.sshKey(file, string(config.AdminUser))
	if err != nil {
		return err
	}
	t, err := hpc.Generate(config, hpc.Options{SSHKey: key, ExistingNetwork: f.noNetwork, Vaults: vaults})
	if err != nil {
		return err
	}
	result, err := t.Build()
	if err != nil {
		return config.Locate(err)
	}
	ignoreInterrupts(cmd.Context())
	if err := result.WriteDir(f.dir); err != nil {
		return err
	}
	printWritten(cmd.ErrOrStderr(), result, f.dir)
	return nil
}

// assignments reads the values of a repeated flag. No error shows one, since it may be a password.
func assignments(flag, form string, given []string) (map[string]string, error) {
	values := make(map[string]string, len(given))
	for _, assignment := range given {
		name, value, found := strings.Cut(assignment, "=")
		if !found || name == "" {
			return nil, usageErrorf("%s takes %s", flag, form)
		}
		values[name] = value
	}
	return values, nil
}

func (f *hpcFlags) variables() (map[string]any, error) {
	given, err := assignments("--var", "NAME=VALUE", f.vars)
	if err != nil {
		return nil, err
	}
	variables := map[string]any{}
	if f.varsFile != "" {
		if variables, err = readVariables(f.varsFile); err != nil {
			return nil, err
		}
	}
	for name, text := range given {
		variables[name] = typedVariable(text)
	}
	return variables, nil
}

func readVariables(file string) (map[string]any, error) {
	data, err := jsontree.ReadFile(file)
	if err != nil {
		return nil, err
	}
	tree, err := jsontree.Parse(file, data)
	if err != nil {
		return nil, err
	}
	variables, ok := tree.Plain().(map[string]any)
	if !ok {
		return nil, fmt.Errorf(`%s must hold a JSON object, as in {"location": "westeurope"}`, file)
	}
	return variables, nil
}

// typedVariable reads numbers and booleans as azhpc-init does, but keeps leading zeros.
func typedVariable(text string) any {
	if number, err := strconv.Atoi(text); err == nil && strconv.Itoa(number) == text {
		return number
	}
	if text == "true" || text == "false" {
		return text == "true"
	}
	return text
}

// sshKey returns the key that the flag names, or else the one that azurehpc would use, or "".
func (f *hpcFlags) sshKey(config, user string) (string, error) {
	if f.keyFile != "" {
		return readKey(f.keyFile)
	}
	name := user + "_id_rsa.pub"
	for _, file := range []string{name, filepath.Join(filepath.Dir(config), name)} {
		if _, err := os.Stat(file); filepath.Base(name) == name && !errors.Is(err, fs.ErrNotExist) {
			return readKey(file)
		}
	}
	return "", nil
}

func readKey(file string) (string, error) {
	key, err := jsontree.ReadText(file)
	if err == nil && strings.TrimSpace(key) == "" {
		err = fmt.Errorf("%s is empty; give a file with a public SSH key", file)
	}
	return key, err
}
