# What an installation has besides bin/minicc and lib/minicc/.
foreach triple : ['aarch64-linux-gnu', 'x86_64-linux-gnu']
  install_symlink(triple + '-minicc', pointing_to: 'minicc', install_dir: get_option('bindir'))
endforeach

custom_target(
  output: 'minicc.1',
  command: [minicc, '--help=man'],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)

completions = get_option('datadir') / 'bash-completion/completions'
custom_target(
  'completion',
  output: 'minicc',
  command: [minicc, '--help=completion'],
  capture: true,
  install: true,
  install_dir: completions,
)

documents = get_option('datadir') / 'doc/minicc'
install_data('../LICENSE', rename: 'copyright', install_dir: documents)
install_subdir('../docs', strip_directory: true, install_dir: documents)

architectures = {'x86_64': 'amd64', 'aarch64': 'arm64'}
configure_file(
  input: 'control.in',
  output: 'control',
  configuration: {
    'VERSION': meson.project_version(),
    'ARCHITECTURE': architectures.get(host_machine.cpu_family(), host_machine.cpu_family()),
  },
)
